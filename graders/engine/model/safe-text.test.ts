import { describe, expect, it } from "vitest";
import { printableMarkup, terminalLine, terminalText } from "./safe-text.js";

describe("terminalText", () => {
  it.each([
    ["\x1b[2Jgone", "\\x1B[2Jgone"],
    ["over\rwritten", "over\\rwritten"],
    ["\x9b31m", "\\x9B31m"],
    ["a\u202eb\u2066c", "a\\u202Eb\\u2066c"],
    ["half \ud83d", "half \\uD83D"],
    ["\u{e0041}", "\\u{E0041}"],
    ["::error::x", "\\::error::x"],
    ["ok\n \t\u00a0::add-mask::x", "ok\n \t\u00a0\\::add-mask::x"],
    ["see ##[error]x and ##vso[task.complete]", "see ##\\[error]x and ##vso\\[task.complete]"],
  ])("disarms %j", (text, safe) => {
    expect(terminalText(text)).toBe(safe);
    expect(terminalText(safe)).toBe(safe);
  });

  it("leaves ordinary text alone", () => {
    const text = "Núñez 李 👩‍💻 • Set<Item> a::b ## [x]\n\tnext";
    expect(terminalText(text)).toBe(text);
  });
});

it("terminalLine keeps a name on one line", () => {
  expect(terminalLine("a\n::error::b\tc")).toBe("a ::error::b c");
});

it("printableMarkup writes commands as character references, which read back as the same text", () => {
  expect(printableMarkup("<p>\n::a ##[b]\0</p>")).toBe("<p>\n&#58;:a ##&#91;b]\\x00</p>");
});
