import path from "node:path";
import { terminalLine } from "../../model/safe-text.js";
import { defineCommand } from "../command.js";

export const init = defineCommand({
  command: "init <folder>",
  describe: "Make a new course with one small working assignment",
  builder: (yargs) =>
    yargs.positional("folder", { type: "string", demandOption: true, describe: "Where to make it" }),
  handler: async ({ folder }) => {
    const { initCourse } = await import("../../release/init.js");
    await initCourse(path.resolve(folder));
    console.log(`Made a course in ${terminalLine(path.resolve(folder))}. In that folder:

  npm install                          install its own copy of Shipshape, from vendor/
  npx shipshape verify                 check that the assignment grades correctly
  npx shipshape release --out out/kit  build the students' folder

Then edit rubric.json and reference/ to make the assignment your own.`);
  },
});
