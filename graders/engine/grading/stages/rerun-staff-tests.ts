// Runs staff tests on the student's source mixed with files of the reference, to carry errors forward.
import type { Stage } from "../stage.js";
import { measureStaffTests, runStaffTests, type StaffTestsInput } from "./3-staff-tests.js";

/** Student code can read the reference's in this run, so all that leaves it is whether each test passed. */
export const rerunStaffTests: Stage<StaffTestsInput, boolean[]> = {
  name: "errors carried forward",
  key: (input) => runStaffTests.key?.(input),
  dropsRefusals: true,
  run: async (input, services) =>
    (await measureStaffTests(input, services)).map((outcome) => outcome?.status === "passed"),
};
