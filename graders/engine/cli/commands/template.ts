import type { CommandModule } from "yargs";
import { defineCommand } from "../command.js";
import { courseOptions } from "../options.js";

export const template: CommandModule = defineCommand({
  command: "template",
  describe: "Write the stubs in student-template/ from reference/ (default: for every assignment)",
  builder: (yargs) => yargs.options(courseOptions),
  handler: async (options) => {
    const { chooseAssignments, loadCourse } = await import("../../course/course.js");
    const { writeTemplates } = await import("../../release/template.js");
    const course = await loadCourse(options.course);
    console.log(await writeTemplates(course, chooseAssignments(course, options.assignment)));
  },
});
