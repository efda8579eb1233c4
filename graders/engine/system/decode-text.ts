import { getEncoding } from "encoding-sniffer/sniffer";
import iconv from "iconv-lite";
import { chardet } from "jschardet";

/** The encodings that the detector chooses from, by its names. Among more, it misreads short files. */
const ENCODINGS: Readonly<Record<string, string>> = {
  ascii: "UTF-8",
  "utf-8": "UTF-8",
  "utf-16-le": "UTF-16",
  "utf-16-be": "UTF-16",
  "Windows-1252": "Windows-1252",
};

/**
 * Text as people's editors save it, with no byte-order mark and with LF line ends. It takes three libraries, since
 * those that decode in one call all misread either Windows-1252 or UTF-16 that has no byte-order mark.
 */
export function decodeText(bytes: Uint8Array): { text: string; encoding: string } {
  const guess = chardet.detect(bytes, { includeEncodings: Object.keys(ENCODINGS), maxBytes: 2 ** 30 });
  // This is a browser's rule: a byte-order mark outranks the guess, even if a later byte is invalid.
  const name = getEncoding(bytes, {
    transportLayerEncodingLabel: ENCODINGS[String(guess.encoding)],
    defaultEncoding: "UTF-8",
    maxBytes: 3,
  });
  // The byte order of UTF-16 is left to iconv-lite, since the detector can get it wrong in text with few letters.
  const encoding = name.replace(/[LB]E$/, "").replace("windows", "Windows");
  return { text: iconv.decode(bytes, encoding).replace(/\r\n?/g, "\n"), encoding };
}
