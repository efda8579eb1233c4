import { expect, it } from "vitest";
import { linksIn } from "./links.js";

const FENCE = "```";

it.each([
  ["a.md", "[![a](in.png)](out.md)", ["out.md", "in.png"]],
  ["a.md", "| a |\n| - |\n| [b](cell.md) |", ["cell.md"]],
  ["a.md", "[a](a\\_b.md) [b](c&amp;d.md)", ["a_b.md", "c&d.md"]],
  ["a.md", "![a][picture]\n\n[picture]: a.png", ["a.png"]],
  ["a.md", "A note.[^1]\n\n[^1]: Optional.", []],
  ["a.md", "<!-- [a](solution.ts) -->", []],
  ["a.md", "Code:\n\n    rows[0](solution.ts)", []],
  ["a.md", `\`${FENCE}md\n${FENCE}\n[a](solution.ts)\n${FENCE}\n\`${FENCE}`, []],
  ["a.md", "``a ` [a](solution.ts)``", []],
  ["a.html", '<IMG SRC=a.png><a href="it\'s.md">', ["a.png", "it's.md"]],
  ["a.html", '<img srcset="a.png 1x, b.png 2x" data-src="c.png">', ["a.png", "b.png", "c.png"]],
  ["a.html", '<!-- <script src="solution.ts"></script> --><p>Write src="a.png".', []],
  ["a.html", "<template><img src=a.png></template><noscript><img src=b.png></noscript>", ["a.png", "b.png"]],
  ["a.html", '<style>@import "a.css";</style><p style="background: url(b.png)">', ["a.css", "b.png"]],
  ["a.html", '<script type=module>import "./a.js"; image.src = "b.png";</script>', ["./a.js", "b.png"]],
  ["a.txt", "[a](b.md)", []],
])("in %s, %j links to %j", (name, text, links) => {
  expect([...new Set(linksIn(name, Buffer.from(text)))]).toEqual(links);
});
