import path from "node:path";
import { InputError } from "../../model/errors.js";
import { terminalLine } from "../../model/safe-text.js";
import { count } from "../../model/wording.js";
import { defineCommand } from "../command.js";
import { folderArgument, workplaceOptions } from "../workplace-options.js";

export const pack = defineCommand({
  command: "pack [folder]",
  describe: "Zip exactly what will be graded, and list it",
  builder: (yargs) =>
    yargs.positional("folder", folderArgument).options({
      ...workplaceOptions,
      output: { type: "string", requiresArg: true, describe: "The zip to write (default: <assignment>.zip)" },
    }),
  handler: async (options) => {
    if (options.output !== undefined && !options.output.toLowerCase().endsWith(".zip")) {
      throw new InputError(`${options.output} is not the name of a zip. End --output with ".zip".`);
    }
    const { findWorkplace } = await import("../../course/workplace.js");
    const { packWork } = await import("../../release/pack.js");
    const workplace = await findWorkplace(options);
    const { folder, material } = workplace;
    const home = "manifest" in workplace ? material.packagesFrom : ".";
    const zip = path.resolve(options.output ?? path.join(home, `${material.assignment.id}.zip`));
    const { files, warnings } = await packWork(folder, material, zip);

    const lines = Object.entries(files).map(
      ([name, text]) => `  ${name} (${count(text.trimEnd().split("\n").length, "line")})`,
    );
    for (const line of [`Packed ${count(lines.length, "file")}:`, ...lines.sort(), `Hand in ${zip}`])
      console.log(terminalLine(line));
    for (const warning of warnings) console.error(terminalLine(`Warning: ${warning}`));
  },
});
