import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";

export type Encoding = "UTF-8" | "UTF-16LE" | "UTF-16BE" | "Windows-1252";

function detectEncoding(bytes: Buffer): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "UTF-16LE";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "UTF-16BE";
  // With no BOM, UTF-16 shows by the zero half of its first letters.
  if (bytes[0] && bytes[1] === 0 && bytes[2] && bytes[3] === 0) return "UTF-16LE";
  if (bytes[0] === 0 && bytes[1] && bytes[2] === 0 && bytes[3]) return "UTF-16BE";
  return isUtf8(bytes) ? "UTF-8" : "Windows-1252";
}

/** Text as people's editors save it, with no BOM and with LF line ends. */
export function decodeText(content: Uint8Array): { text: string; encoding: Encoding } {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  const encoding = detectEncoding(bytes);
  // Node 20's own TextDecoder reads Windows-1252 as Latin-1.
  return { text: iconv.decode(bytes, encoding).replace(/\r\n?/g, "\n"), encoding };
}
