import { expect, it } from "vitest";
import { scratch } from "../../tests/support/shipshape.js";
import { chooseTemplateFiles } from "./template-files.js";

const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, ""]));

it("takes the fixed files and what they lead to, and nothing else", () => {
  const linked = empty(
    "img/a b.png",
    "img/é (1).png",
    "img/tag.svg",
    "data/one.csv",
    "deep.txt",
    "page/tsconfig.json",
    "page/draw.ts",
    "font.woff",
  );
  const fixed = empty(
    "tsconfig.json",
    "globals.d.ts",
    "src/Queue.ts",
    "tests/pre/data.json",
    "tests/own/Queue.test.ts",
  );
  const linking = {
    "README.md": `![a](img/a%20b.png "title") [b](<img/é (1).png>) <img src="img/tag.svg"> [c](data/)\n\n[more]: docs/more.md#top\n\n[web](https://example.org/x) [here](#top) \`rows[0](solution.ts)\`\n\n\`\`\`ts\nrows[1](solution.ts)\n\`\`\``,
    "docs/more.md": "[back](../README.md) [on](../deep.txt)",
    "index.html": '<link href="data:,"><link href="style.css"><script src="/page/main.ts"></script>',
    "style.css": "@font-face { src: url('font.woff') }",
    "page/main.ts": 'import { draw } from "./draw.js"; import "vite/client";',
  };
  const unlinked = empty("solution.ts", "tests/hidden/Queue.test.ts");
  const clutter = empty(
    ".env",
    "src/.Queue.ts.swp",
    "src/Queue.ts~",
    "node_modules/a/index.js",
    "package.json",
  );
  const { files, leftOut, deadLinks } = chooseTemplateFiles(
    scratch({ ...linked, ...fixed, ...linking, ...unlinked, ...clutter }),
  );
  expect(Object.keys(files).sort()).toEqual(Object.keys({ ...linked, ...fixed, ...linking }).sort());
  expect(leftOut).toEqual(Object.keys(unlinked));
  expect(deadLinks).toEqual([]);
});

it("follows no link out of the template", () => {
  const course = scratch({ "template/README.md": "[see](../reference/Queue.ts)", "reference/Queue.ts": "" });
  const { files, deadLinks } = chooseTemplateFiles(`${course}/template`);
  expect(Object.keys(files)).toEqual(["README.md"]);
  expect(deadLinks).toEqual([{ from: "README.md", target: "../reference/Queue.ts" }]);
});

it("refuses a template with no handout", () => {
  expect(() => chooseTemplateFiles(scratch())).toThrow(/There is no handout/);
});
