import { crc32, inflateRawSync } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { Hold } from "../hold.js";
import { MEGABYTE } from "../limits.js";
import { tooLarge, type Bytes } from "./tree.js";

const STORED = 0;
const DEFLATED = 8;
const BLOCK_BYTES = 64 * 1024;
/** The first bytes of other archive formats, which people rename to .zip. */
const OTHER_ARCHIVES = { "Rar!": "RAR", "7z\xbc\xaf": "7z", "\x1f\x8b": "gzip" };

/** yauzl reads each header by itself, which would be two calls to the disk for each of many thousands. */
class BlockReader extends yauzl.RandomAccessReader {
  #block: { start: number; data: Buffer } = { start: 0, data: Buffer.alloc(0) };

  constructor(private readonly bytes: Bytes) {
    super();
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    Promise.resolve()
      .then(() => this.#slice(position, length).copy(buffer, offset))
      .then((bytesRead) => done(null, bytesRead), done);
  }

  #slice(position: number, length: number): Buffer {
    const { start, data } = this.#block;
    if (position >= start && position + length <= start + data.length) {
      return data.subarray(position - start, position - start + length);
    }
    const block = this.bytes.read(position, Math.max(length, BLOCK_BYTES));
    this.#block = { start: position, data: block };
    return block.subarray(0, length);
  }
}

function damaged(): Hold {
  return new Hold("is damaged or incomplete. Zip the work again, or download it again.");
}

function whyUnreadable(bytes: Bytes): Hold {
  const start = bytes.read(0, 4).toString("latin1");
  const other = Object.entries(OTHER_ARCHIVES).find(([magic]) => start.startsWith(magic))?.[1];
  if (other) return new Hold(`is a ${other} archive, which cannot be opened. Pack it again as a zip.`);
  return start.startsWith("PK") ? damaged() : new Hold("is damaged, or is not a zip. Zip the work again.");
}

export interface ZipReader {
  entryCount: number;
  /** Names are left as bytes, so that one unsafe name does not end the listing. */
  entries(): AsyncGenerator<Entry>;
  unpack(entry: Entry, mostBytes: number): Promise<Buffer>;
}

async function unpack(zip: ZipFile, bytes: Bytes, entry: Entry, mostBytes: number): Promise<Buffer> {
  if (entry.isEncrypted()) throw new Hold("is encrypted. Zip the work again without a password.");
  if (entry.compressionMethod !== STORED && entry.compressionMethod !== DEFLATED) {
    throw new Hold("is compressed by an unusual method. Zip the work again with the standard one, Deflate.");
  }
  if (entry.uncompressedSize > mostBytes || entry.compressedSize > mostBytes + MEGABYTE)
    throw tooLarge(mostBytes);
  try {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const packed = bytes.read(fileDataStart, entry.compressedSize);
    // The stated size bounds the work, so an entry whose size is false fails early.
    const options = { maxOutputLength: entry.uncompressedSize + 1 };
    const isPacked = entry.compressionMethod === DEFLATED && packed.length > 0;
    const content = isPacked ? inflateRawSync(packed, options) : packed;
    if (content.length === entry.uncompressedSize && crc32(content) === entry.crc32) return content;
  } catch {
    // The student gets the same message whatever the failure was.
  }
  throw damaged();
}

export async function readZip(bytes: Bytes): Promise<ZipReader> {
  const options = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
  const zip = await yauzl
    .fromRandomAccessReaderPromise(new BlockReader(bytes), bytes.size, options)
    .catch(() => {
      throw whyUnreadable(bytes);
    });
  async function* entries(): AsyncGenerator<Entry> {
    try {
      yield* zip.eachEntry();
    } catch {
      throw damaged();
    }
  }
  return { entryCount: zip.entryCount, entries, unpack: (entry, most) => unpack(zip, bytes, entry, most) };
}
