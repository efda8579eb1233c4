// Reads an npm script as the list of plain commands that it runs.

export interface Command {
  /** As it was written, but for Yarn or pnpm before it, which a grading machine need not have. */
  text: string;
  /** The program and its arguments, without quotes or a launcher such as npx. */
  words: string[];
  env: Record<string, string>;
}

type Scripts = Readonly<Record<string, string | undefined>>;

const WORD_OR_OPERATOR = /(?:[^\s"'&;|]|"[^"]*"|'[^']*')+|[&;|]+/g;
const ASSIGNMENT = /^([A-Z_]\w*)=(.*)$/is;
const PACKAGE_MANAGERS = ["npm", "yarn", "pnpm"];
const LAUNCHERS = ["npx", "corepack", "cross-env", "env", "export", "set", "exec", ...PACKAGE_MANAGERS];
const OTHER_LAUNCHER = /(?<=^|\s)(corepack )?(yarn|pnpm)( run| exec)? /;
const SCRIPT_IN_STRING = /(?<=["'`])(corepack )?(npm|yarn|pnpm) [\w: -]+(?=["'`])/g;
const SEQUENCERS = ["run-s", "run-p", "npm-run-all", "npm-run-all2"];

function unquoted(word: string): string {
  return word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2");
}

function commandsIn(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const word of script.match(WORD_OR_OPERATOR) ?? []) {
    // What follows "||" only runs after a failure, and what follows "|" only formats the output.
    if (word.startsWith("|")) break;
    if (/^[&;]/.test(word)) commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands.filter((words) => words.length > 0);
}

/** The other scripts that a command calls, with the arguments that it adds. */
function callsOf([program = "", ...rest]: string[], scripts: Scripts): { name: string; extra: string[] }[] {
  if (SEQUENCERS.includes(program)) {
    const matches = (name: string, word: string): boolean =>
      word.endsWith("*") ? name.startsWith(word.replace(/\*+$/, "")) : name === word;
    return rest.flatMap((word) =>
      Object.keys(scripts).flatMap((name) => (matches(name, word) ? { name, extra: [] } : [])),
    );
  }
  const [name = "", ...extra] = rest.filter((word) => !/^(run(-script)?|--|-s|--silent)$/.test(word));
  return PACKAGE_MANAGERS.includes(program) && Object.hasOwn(scripts, name) ? [{ name, extra }] : [];
}

/** The commands of `npm run <name>`, in order, with those of its pre- and post-scripts and of the scripts that it calls. */
export function commandsOf(
  scripts: Scripts,
  name: string,
  extra: string[] = [],
  callers: string[] = [],
): Command[] {
  if (callers.includes(name)) return [];
  const script = [scripts[`pre${name}`], [scripts[name] ?? "", ...extra].join(" "), scripts[`post${name}`]];
  let exported: Command["env"] = {};
  return commandsIn(script.filter(Boolean).join(" && ")).flatMap((written) => {
    const words = written.map(unquoted);
    const env = { ...exported };
    for (; words[0] !== undefined; words.shift()) {
      const calls = callsOf(words, scripts);
      if (calls.length > 0) {
        return calls
          .flatMap((call) => commandsOf(scripts, call.name, call.extra, [...callers, name]))
          .map((command) => ({ ...command, env: { ...env, ...command.env } }));
      }
      const [, key, value = ""] = ASSIGNMENT.exec(words[0]) ?? [];
      if (key !== undefined) env[key] = value.replace(/\$\{?\w+\}?/g, "").trim();
      else if (!LAUNCHERS.includes(words[0]) && !words[0].startsWith("-")) break;
    }
    if (words.length > 0) return { text: written.join(" ").replace(OTHER_LAUNCHER, ""), words, env };
    exported = env;
    return [];
  });
}

/** The commands of the scripts that a program of the project starts, as far as the strings in its text show. */
export function commandsStartedBy(text: string, scripts: Scripts): Command[] {
  const calls = (text.match(SCRIPT_IN_STRING) ?? []).flatMap((line) =>
    callsOf(line.replace(/^corepack /, "").split(" "), scripts),
  );
  return calls.flatMap(({ name, extra }) => commandsOf(scripts, name, extra, ["test"]));
}
