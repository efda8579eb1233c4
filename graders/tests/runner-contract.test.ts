import { describeRunnerContract } from "../engine/runner/contract.fixture.js";
import { FastRunner } from "../engine/runner/fast/fast-runner.js";

describeRunnerContract("the fast runner", (settings) => new FastRunner(settings));
