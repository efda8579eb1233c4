import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, it } from "vitest";
import { decodeText } from "./decode-text.js";
import { findColumn, parseCsv } from "./read-csv.js";

function tableOf(text: string) {
  return parseCsv(text, "list.csv", "the list", {
    isHeader: (cells) => findColumn(cells, ["id"]) !== undefined,
    needs: "an id",
  });
}

it.each([
  ["commas", 'id,name\n007,"A, b; c"'],
  ["semicolons", 'id;name\n007;"A, b; c"\n'],
  ["tabs", "id\tname\n007\tA, b; c"],
  ["a sep line", "sep=^\nid^name\n007^A, b; c"],
  ["title rows, one like a header", 'Table 1; of many; things\nID\n\n,\nid,name\n007,"A, b; c"'],
  ["blank rows and empty columns", 'id,name\n\n , \n007,"A, b; c",,\n,\n'],
  ["spaces around cells", ' Id , name\n 007\u00a0, "A, b; c"'],
  ["a guarded number", 'id,name\n"=""007""","A, b; c"'],
  ["an apostrophe before a number", 'id,name\n\'007,"A, b; c"'],
  ["a repeated header", 'id,name\n007,"A, b; c"\nid,name'],
])("reads %s", (_, text) => {
  expect(tableOf(text).rows.map(({ cells }) => cells)).toEqual([["007", "A, b; c"]]);
});

it("gives each row its line, its raw cells and the header's width", () => {
  expect(tableOf('Title\nid;note\n 1;"two\nlines"\n\n2').rows).toEqual([
    { line: 3, cells: ["1", "two\nlines"], raw: [" 1", "two\nlines"] },
    { line: 6, cells: ["2", ""], raw: ["2", ""] },
  ]);
});

it("finds a column whatever its case, accents and punctuation, by the first heading that fits", () => {
  expect(findColumn(["Name", "É-Mail ", "ID"], ["login", "email", "id"])).toBe(1);
  expect(findColumn(["Name"], ["id"])).toBeUndefined();
});

it.each([
  ["", /list.csv cannot be the list: it is empty. It needs a header row with an id./],
  ["a,b\n1,2", /it begins with "a,b"/],
  ["PK\x03\x04…", /is a workbook/],
  ['id,name\n1,A\n2,"B\n3,C', /line 3: a quote is not closed/],
  ["id,name\n1,One, Student", /line 2: "Student" lies beyond the header's last column. Put quotes/],
  [decodeText(Buffer.from("d0cf11e0a1b11ae1".padEnd(1024, "0"), "hex")).text.slice(0, 8), /is a workbook/],
  [Buffer.from("id,name\n1,A", "utf16le").toString(), /encoding that cannot be recognised/],
])("refuses %j", (text, message) => {
  expect(() => tableOf(text)).toThrow(message);
});

it("gives back any cells that a spreadsheet wrote", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a0é,;\t|" \n') }).map((text) => `x${text}x`);
  const property = fc.property(
    fc.array(fc.tuple(cell, cell)),
    fc.constantFrom(",", ";", "\t"),
    (rows, delimiter) => {
      const table = tableOf(stringify([["id", "name"], ...rows], { delimiter }));
      expect(table.delimiter).toBe(delimiter);
      expect(table.rows.map(({ cells }) => cells)).toEqual(rows);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 200 });
});
