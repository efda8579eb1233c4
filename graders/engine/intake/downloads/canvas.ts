import type { TreeNode } from "../files/tree.js";
import { idsAreOfPeople, withoutPrefix, type Format, type Upload } from "./format.js";

const FILE = String.raw`_(?:\d+_(?<file>.+)|(?<page>(?:text|link)\.html))$`;
const LATE = "(?:(?<late>LATE|late)_)?";
const PATTERNS = [
  // lastfirst_LATE_1002_50007_queue.ts, but first a group's name that ends in a small number: team_7_1002_…
  String.raw`^(?<name>(?:(?!_\d).)+_\d\d?)_${LATE}(?<id>\d{3,})(?=_\d{3,}_|_text|_link)`,
  String.raw`^${LATE}(?<id>anon_\d*[A-Za-z][A-Za-z\d]*)`,
  String.raw`^(?<name>.*?)_${LATE}(?<id>\d+)`,
].map((start) => new RegExp(start + FILE, "su"));

function uploadOf(entry: TreeNode): Upload[] {
  const { id, name, late, file, page } =
    PATTERNS.map((pattern) => pattern.exec(entry.name)).find(Boolean)?.groups ?? {};
  if (id === undefined) return [];
  return [
    {
      id,
      name: name || undefined,
      markedLate: late !== undefined,
      entry,
      contents: withoutPrefix(entry, file ?? page),
    },
  ];
}

export const canvas: Format = {
  id: "canvas",
  title: "Canvas",
  claim(entries) {
    const uploads = entries.flatMap(uploadOf);
    // Folders such as student01_2026_10_05 fit the pattern too.
    return idsAreOfPeople(uploads) ? uploads : [];
  },
};
