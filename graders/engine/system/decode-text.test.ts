import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { decodeText } from "./decode-text.js";

const source = (comment: string) =>
  `// ${comment}\nexport class Queue<T> {\n  private items: T[] = [];\n  add(item: T): void {\n    this.items.push(item);\n  }\n}\n`;
const filesWith = (word: string) => [
  `id,name\n1,${word}\n`,
  `id;name\n1;${word}`,
  `id,name,email\nstudent01,Student ${word},student01@example.org\nstudent02,Student Two,student02@example.org\n`,
  `{"title":"${word}"}`,
  source(word),
];

const WESTERN = [
  ..."café naïve über façade øre año it’s Ångström Straße Škoda São École cœur Þing 5€ 90°"
    .split(" ")
    .flatMap(filesWith),
  source("“done” – ± 1…"),
  `${"id,name\n".repeat(40_000)}1,café\n`,
];
const BEYOND_WESTERN = ["一", "один", "łódź", "→ ✓ 🚢"].flatMap(filesWith);
const PLAIN = ["id\n1\n", ...filesWith("plain"), source("a +AGE- b ~{ c ~}"), source("coding: latin-1")];
const MISLEADING = ["BM,name\n1,café\n", "ID3,name\n1,café\n", '<meta charset="windows-1252"> café'];
const ALL = [...WESTERN, ...BEYOND_WESTERN, ...PLAIN, ...MISLEADING];

it.each([
  ["UTF-8", "without", [...ALL, "", "a", "{}"]],
  ["UTF-8", "with", [...ALL, ""]],
  ["UTF-16LE", "with", [...ALL, "{}"]],
  ["UTF-16BE", "with", [...ALL, "{}"]],
  ["UTF-16LE", "without", ALL],
  ["UTF-16BE", "without", ALL],
  ["Windows-1252", "without", WESTERN],
])("reads %s %s a byte-order mark", (encoding, mark, texts) => {
  for (const text of texts) {
    const bytes = iconv.encode(text, encoding, { addBOM: mark === "with" });
    expect(decodeText(bytes)).toEqual({ text, encoding: encoding.replace(/[LB]E/, "") });
  }
});

it("gives LF line ends", () => {
  expect(decodeText(Buffer.from("a\r\nb\rc\n")).text).toBe("a\nb\nc\n");
});

describe.each([0x92, 0xa0, 0xe9])("UTF-8 with the stray byte %d in a comment", (byte) => {
  const withStrayByte = (text: string) => Buffer.concat([Buffer.from(`${text}// `), Buffer.of(byte, 10)]);

  it("loses only that byte after a byte-order mark", () => {
    for (const text of ALL) {
      expect(decodeText(withStrayByte(`\ufeff${text}`))).toEqual({
        text: `${text}// \ufffd\n`,
        encoding: "UTF-8",
      });
    }
  });

  it("keeps all of its code without a byte-order mark", () => {
    const code = (text: string) => text.replace(/\/\/.*/g, "");
    for (const text of ["plain", "café", "→ ✓ 🚢"].map(source))
      expect(code(decodeText(withStrayByte(text)).text)).toBe(`${code(text)}\n`);
  });
});
