import { describeRunnerContract } from "../engine/runner/contract.fixture.js";
import { FastRunner } from "../engine/runner/fast/fast-runner.js";
import { ProjectRunner } from "../engine/runner/project/project-runner.js";
import { PROJECT } from "./support/project-runner.js";

describeRunnerContract("the fast runner", (settings) => new FastRunner(settings));
describeRunnerContract(
  "the project runner",
  (settings) => new ProjectRunner({ ...settings, project: PROJECT, sandbox: "optional" }),
);
