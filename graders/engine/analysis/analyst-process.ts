import type { AuditPlan } from "../model/audit.js";
import type { Edit } from "../model/edits.js";
import type { Files } from "../model/files.js";
import type { Inspection, InspectionSetting, UnlistedMember } from "../model/inspection.js";
import type { SourceLocation } from "../model/item.js";
import type { LintReports } from "../model/lint.js";
import type { Material } from "../model/material.js";
import type { CountedSource } from "../model/work.js";
import { dieWithParent, serve } from "../system/serve.js";
import { preloadCompiler } from "./code-cache.js";
import type { LintWork } from "./lint/lint.js";
import type { AuditMaterial } from "./mutators/plan.js";
import type { ReferenceMaterial } from "./project.js";

interface Work {
  setting: InspectionSetting;
  files: Files;
}

const saveCodeCache = preloadCompiler();

/** The compiler's state cannot be trusted after a stack overflow, so the process gives way to a new one. */
function endOnOverflow(error: unknown): never {
  if (error instanceof RangeError) {
    console.error(error.message);
    process.exit(1);
  }
  throw error;
}

// Imported only now, since ts-morph must come from the code cache.
const { forgetPackages, openProject, settingsOf } = await import("./project.js");
const { inspect } = await import("./inspect.js");
const { variantsOf } = await import("./variants.js");
const { applyEdits } = await import("./edits.js");

/** Node cannot unload a course's ESLint configs and plugins. */
let hasLinted = false;

const handlers = {
  reset: (): boolean => {
    forgetPackages();
    return !hasLinted;
  },
  warmUp: (setting: InspectionSetting): void =>
    void openProject({}, settingsOf(setting)).getTypeChecker().compilerObject,
  inspect: async ({ setting, files }: Work): Promise<Inspection> => {
    const inspection = await inspect(setting, files).catch(endOnOverflow);
    await saveCodeCache();
    return inspection;
  },
  lint: async (work: LintWork): Promise<LintReports> => {
    hasLinted = true;
    // Plugins expect ESLint to run in the project's folder.
    process.chdir(work.setting.packagesFrom);
    return (await import("./lint/lint.js")).lintSource(work).catch(endOnOverflow);
  },
  countWork: async (source: Files): Promise<CountedSource> =>
    (await import("./count-work.js")).countWork(source),
  variants: ({ setting, files }: Work): Inspection["variants"] =>
    variantsOf(openProject(files, settingsOf(setting)), setting),
  unlistedMembers: async ({ setting, files }: Work): Promise<UnlistedMember[]> =>
    (await import("./unlisted-members.js")).unlistedMembers(setting, files),
  applyEdits: ({ files, edits }: { files: Files; edits: readonly Edit[] }): Files => applyEdits(files, edits),
  stubs: async (material: ReferenceMaterial): Promise<Files> =>
    (await import("./stubs/stubs.js")).writeStubs(material),
  staffTestProblems: async (material: Material): Promise<string[]> =>
    (await import("./staff-tests/staff-tests.js")).staffTestProblems(material),
  unawaitedAssertions: async (files: Files): Promise<SourceLocation[]> =>
    (await import("./unawaited-assertions.js")).unawaitedAssertions(files),
  planAudit: async ({
    material,
    waivers,
  }: {
    material: AuditMaterial;
    waivers: readonly Edit[];
  }): Promise<AuditPlan> => (await import("./mutators/plan.js")).planAudit(material, waivers),
};

export type AnalystApi = typeof handlers;

serve(handlers);
dieWithParent();
