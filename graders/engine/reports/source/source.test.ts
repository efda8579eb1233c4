import fc from "fast-check";
import { h } from "preact";
import { renderToString } from "preact-render-to-string";
import { describe, expect, it } from "vitest";
import { visibleText } from "../../model/safe-text.js";
import { hostileText } from "../hostile.fixture.js";
import { Markdown } from "../html/source/markdown.js";
import { Source } from "../html/source/source.js";
import { stretchesOf } from "./folds.js";
import { highlight } from "./highlight.js";
import { shownFile } from "./shown-file.js";

const coloured = (path, text) =>
  highlight(path, text).map((line) =>
    line.flatMap(({ text, colour }) => (colour ? `${colour} ${text}` : [])),
  );

describe("highlighting", () => {
  it("follows a comment or a template over several lines, and tells a member from a keyword", () => {
    expect(coloured("a.ts", "/* if\nelse */ const q: Queue = `a\nb${map.delete(1)}`;\n")).toEqual([
      ["comment /* if"],
      ["comment else */", "keyword const", "type Queue", "string `a"],
      ["string b${", "call delete", "number 1", "string }`"],
    ]);
  });

  it("reads JSX only where it is allowed, and leaves other files plain", () => {
    expect(coloured("a.tsx", "<p>it's if</p>")).toEqual([["type p", "type p"]]);
    expect(coloured("notes.md", "if it's 1")).toEqual([[]]);
  });

  it("keeps every line and character, and spells out the invisible ones", () => {
    const keepsText = (text, path) => {
      const lines = highlight(path, `${text}\n`).map((line) => line.map((piece) => piece.text).join(""));
      expect(lines).toEqual(visibleText(text).split("\n"));
    };
    fc.assert(fc.property(hostileText, fc.constantFrom("a.ts", "a.tsx"), keepsText), { seed: 1 });
  });
});

describe("the template's lines", () => {
  const template = { "a.ts": `import "b";\n/** Adds. */\nfunction add() {\n  throw new Error("todo");\n}\n` };

  it("are found in reformatted work, and a repeat of one is the student's", () => {
    const work = `import 'b'\n/** Adds. */\nfunction add()  {\n\tif (x) {\n\t}\n\treturn 1;\n}\nimport "b";\n`;
    expect(shownFile("a.ts", work, template).templateLines).toEqual([1, 2, 3, 7]);
    expect(shownFile("constructor", work, template).templateLines).toEqual([]);
  });

  it("fold away, except next to the student's lines and where a fold would be short", () => {
    const folded = stretchesOf(1, 12, new Set([1, 2, 3, 4, 6, 7, 8, 9, 11, 12])).filter(
      (each) => each.isFolded,
    );
    expect(folded.map(({ lines }) => lines)).toEqual([[1, 2, 3]]);
  });

  it("do not fold where they have a note or are not covered", () => {
    const text = "a\n".repeat(15);
    const file = shownFile("a.ts", text, { "a.ts": text }, [15]);
    const html = renderToString(h(Source, { file, foldsTemplate: true, notes: new Map([[6, "Note"]]) }));
    expect(html.match(/\d+ lines of the template|Note|uncovered/g)).toEqual([
      ...["4 lines of the template", "Note", "6 lines of the template", "uncovered"],
    ]);
  });
});

describe("a comment in Markdown", () => {
  const drawn = (text) =>
    renderToString(h(Markdown, { text })).slice('<div class="markdown">'.length, -"</div>".length);

  it.each([
    ["Use **`a && b`**\nhere", "<p>Use <strong><code>a &amp;&amp; b</code></strong><br/>here</p>"],
    ["- one\n- _two_", "<ul><li>one</li><li><em>two</em></li></ul>"],
    ["```ts\nx < 1\n```", '<pre tabindex="0">x &lt; 1</pre>'],
    ["An Array<number> & <b>x</b>", "<p>An Array&lt;number> &amp; &lt;b>x&lt;/b></p>"],
    ["[a](javascript:alert(1)) ![b](c.png)", "<p>[a](javascript:alert(1)) ![b](c.png)</p>"],
    [
      "[a](https://example.org)",
      '<p><a href="https://example.org" target="_blank" rel="noreferrer">a</a></p>',
    ],
  ])("draws %j", (text, html) => expect(drawn(text)).toBe(html));

  it("shows text that nests thousands deep", () => {
    expect(drawn(`${">".repeat(4000)} deep`)).toContain("deep");
  });
});
