import fc from "fast-check";
import { marked } from "marked";
import { describe, expect, it } from "vitest";
import { visibleText } from "../model/safe-text.js";
import type { View } from "../model/student-view.js";
import { classroom50Report } from "./classroom50.js";
import { githubReport } from "./github.js";
import { gradescopeReport } from "./gradescope.js";
import { HOSTILE_PIECES, hostileText, poisoned, poisonedOverview } from "./hostile.fixture.js";
import { overviewPage } from "./html/overview-page.js";
import { resultPage } from "./html/result-page.js";
import { printableJson } from "./json.js";
import { junitReport } from "./junit.js";
import { markdownReport } from "./markdown.js";
import { readCommands, readXml } from "./readers.fixture.js";
import { classTable } from "./terminal/class-table.js";
import { terminalReport } from "./terminal/report.js";

function forAnyText(check: (text: string) => void) {
  const examples = HOSTILE_PIECES.flatMap((piece): [string][] => [[piece]]);
  fc.assert(fc.property(hostileText, check), { seed: 20261005, numRuns: examples.length + 60, examples });
}

function expectPrintable(output: string) {
  expect(output.match(/(?!\n|\t)[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu)).toBeNull();
  expect(readCommands(output)).toEqual([]);
}

const tagsOf = (html: string) => new Set(html.match(/<[^\s>]*/g));
const RESULT_COUNT = poisoned("").length;

describe("hostile text stays text", () => {
  it.each<[string, (view: View) => string]>([
    ["terminal", (view) => terminalReport(view)],
    ["a narrow terminal", (view) => terminalReport(view, { colour: false, columns: 30 })],
    ["gradescope", gradescopeReport],
    ["classroom50", (view) => classroom50Report(view, {}, new Date(0))],
  ])("in %s", (_, render) => {
    forAnyText((text) => poisoned(text).map(render).forEach(expectPrintable));
  });

  it("in the class table, with a line for each student", () => {
    forAnyText((text) => {
      const table = classTable(poisonedOverview(text).tally.students);
      expectPrintable(table);
      expect(table.split("\n\n")[0].split("\n")).toHaveLength(RESULT_COUNT + 2);
    });
  });

  it("in json, which reads back unchanged", () => {
    forAnyText((text) => {
      const json = printableJson(poisoned(text));
      expectPrintable(json);
      expect(JSON.parse(json)).toEqual(poisoned(text));
    });
  });

  it("in junit, which is well-formed and has the same elements", () => {
    const shape = (xml: string) =>
      readXml(xml).map(({ name, attributes }) => [name, ...Object.keys(attributes)].join());
    const plain = poisoned("plain").map(junitReport).map(shape);
    forAnyText((text) => {
      const reports = poisoned(`a${text}a`).map(junitReport);
      reports.forEach(expectPrintable);
      expect(reports.map(shape)).toEqual(plain);
      expect(readXml(reports[1]).at(-1)?.text).toContain(visibleText(text));
    });
  });

  it("in markdown, which has the same headings, cells and links", () => {
    const shape = (markdown: string) =>
      marked.parse(markdown, { async: false }).match(/<(?!\/|p>|pre>|code)[^\s>]*/g);
    const plain = poisoned("plain").map((result) => shape(markdownReport(result)));
    forAnyText((text) => {
      const reports = poisoned(`${text}.`).map((result) => markdownReport(result));
      reports.forEach(expectPrintable);
      expect(reports.map(shape)).toEqual(plain);
    });
  });

  it("in github, where the only commands are our annotations", () => {
    const shape = (log: string) =>
      readCommands(log).map(({ level, properties }) => [level, ...Object.keys(properties)].join());
    const plain = poisoned("plain").map((result) => shape(githubReport(result, "plain")));
    forAnyText((text) => {
      expect(poisoned(text).map((result) => shape(githubReport(result, text)))).toEqual(plain);
    });
  });

  it("in html, which has no element of the text's making", () => {
    const pages = (text: string) => [
      ...poisoned(text).map((result) => resultPage(result)),
      overviewPage(poisonedOverview(text)),
    ];
    const ours = tagsOf(pages("two\nlines ").join() + pages("one line").join());
    const scripts = (html: string) => html.match(/<(script|style|img|title)/g);
    const plain = pages("plain").map(scripts);
    forAnyText((text) => {
      const bodies = pages(text);
      bodies.forEach(expectPrintable);
      expect([...tagsOf(bodies.join())].filter((tag) => !ours.has(tag))).toEqual([]);
      expect(bodies.map(scripts)).toEqual(plain);
    });
  });
});
