// Code often asks where it runs, to start a demo only when it is run as a script. It gets the answers of an imported
// ES module under Vitest, and never the real object that it asks.
import type { ImportDeclaration, Node } from "estree";
import { GUARD_NAME } from "../protocol.js";
import { UNCOUNTED, type Rewriting } from "./rewriting.js";
import { placed, walk } from "./syntax.js";

const ENVIRONMENT = '{env:{NODE_ENV:"test",VITEST:"true"}}';
/** For each of these reads, the code of what takes the place of its first name. */
const HARMLESS_READS: ReadonlyMap<string, string> = new Map([
  ["require.main", "{}"],
  ["module.parent", "{parent:{}}"],
  ["process.argv", '{argv:["/node","/vitest"]}'],
  ["process.env.NODE_ENV", ENVIRONMENT],
  ["process.env.VITEST", ENVIRONMENT],
  ["process.env.DEBUG", ENVIRONMENT],
  ["performance.now", `{now:()=>${GUARD_NAME}.elapsedMilliseconds}`],
]);
/** Such code compares `import.meta.url` with `process.argv[1]` through these functions of `node:url`. */
const URL_FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ["fileURLToPath", 'url=>decodeURI(String(url).slice("file://".length))'],
  ["pathToFileURL", 'path=>({href:"file://"+encodeURI(path),toString(){return this.href}})'],
]);

/** `a`, `a.b` and `a.b.c` for the name `a` in `a.b.c`. */
function readsFrom(name: Node & { name: string }, ancestors: readonly Node[]): string[] {
  const reads = [name.name];
  let inner: Node = name;
  for (const outer of ancestors.slice(-2).reverse()) {
    if (outer.type !== "MemberExpression" || outer.object !== inner) break;
    if (outer.computed || outer.property.type !== "Identifier") break;
    reads.push(`${reads.at(-1)}.${outer.property.name}`);
    inner = outer;
  }
  return reads;
}

function importMetaOf(file: string): string {
  const filename = `/${file}`;
  const meta = {
    url: `file://${filename.replaceAll(" ", "%20")}`,
    filename,
    dirname: filename.replace(/\/[^/]*$/, ""),
    main: false,
    env: { MODE: "test", DEV: true, PROD: false, SSR: true },
  };
  return `(${JSON.stringify(meta)})`;
}

/** `forbidden` are the globals that the file names but may not use. A local variable of such a name keeps its value. */
export function answerScriptGuards(rewriting: Rewriting, forbidden: ReadonlySet<string>): void {
  const { program, output } = rewriting;
  walk(program, (node, ancestors) => {
    if (node.type === "MetaProperty" && node.meta.name === "import")
      output.update(node.start, node.end, importMetaOf(rewriting.locate(node).file));
    if (node.type !== "Identifier" || !forbidden.has(node.name)) return;
    const parent = ancestors.at(-1);
    const answer =
      parent?.type === "UnaryExpression" && parent.operator === "typeof"
        ? "void 0"
        : readsFrom(node, ancestors).flatMap((read) => HARMLESS_READS.get(read) ?? [])[0];
    if (answer !== undefined)
      output.update(node.start, node.end, `(${GUARD_NAME}.unlessForbidden(${node.name},${answer}))`);
  });
}

/** Replaces an import of nothing but those functions of `node:url`, and says whether it did. */
export function replaceUrlImport({ output }: Rewriting, node: ImportDeclaration): boolean {
  if (!/^(node:)?url$/.test(String(node.source.value))) return false;
  const declarations = node.specifiers.map((each) => {
    const isNamed = each.type === "ImportSpecifier" && each.imported.type === "Identifier";
    const code = isNamed && URL_FUNCTIONS.get((each.imported as { name: string }).name);
    return code && `${UNCOUNTED}const ${each.local.name}=${code};\n`;
  });
  if (declarations.length === 0 || !declarations.every(Boolean)) return false;
  output.remove(placed(node).start, placed(node).end).prepend(declarations.join(""));
  return true;
}
