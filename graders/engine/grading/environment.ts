import { required } from "../criteria/kinds.js";
import type { Material, PublicMaterial } from "../model/material.js";
import type { Runner, SandboxChoice, SystemUser } from "../runner/runner.js";
import { runnerFor } from "../runner/runners.js";
import { engineFingerprint, fingerprint } from "../system/fingerprint.js";
import { installedVersion } from "../system/installed-packages.js";
import { PACKAGE_ROOT } from "../system/package-root.js";
import type { Environment } from "./stage-runner.js";

export function createRunner(
  { assignment, packagesFrom, projectFiles }: PublicMaterial,
  sandbox: SandboxChoice = "auto",
  user?: SystemUser,
): Runner {
  const { allow, limits, project } = assignment;
  const measuresCoverage = required(assignment, "coverage").size > 0;
  return runnerFor({ allow, limits, project, projectFiles, packagesFrom, sandbox, user, measuresCoverage });
}

/** Runs no code. Throws an `InputError` if the runner cannot work here, such as with no sandbox where one is required. */
export function environmentOf(
  { assignment, packageVersions, projectFiles }: PublicMaterial & Pick<Material, "packageVersions">,
  runner: Pick<Runner, "identity">,
): Environment {
  const { versions, sandbox } = runner.identity();
  const compiler = installedVersion("ts-morph", PACKAGE_ROOT);
  return {
    versions: { ...packageVersions, ...versions, "node.js": process.version, "ts-morph": compiler },
    sandbox,
    settings: fingerprint([
      engineFingerprint(),
      assignment.allow,
      assignment.limits,
      assignment.project,
      projectFiles,
    ]),
  };
}
