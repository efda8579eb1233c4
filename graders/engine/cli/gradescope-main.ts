// What the autograder's two scripts run: `prepare <source folder>` and `grade <autograder folder>`.
import { autograde, prepare } from "../release/gradescope/autograde.js";

const [step, folder = "."] = process.argv.slice(2);

if (step === "prepare") await prepare(folder);
else await autograde(folder);
