// What the autograder's two scripts run: `prepare <source folder>` and `grade <autograder folder>`.
import { openAssignment } from "../course/material.js";
import { manifestOf } from "../release/manifest.js";
import { autograde } from "../release/gradescope/autograde.js";

const [step, folder = "."] = process.argv.slice(2);

if (step === "prepare") await manifestOf((await openAssignment({ course: folder })).material);
else await autograde(folder);
