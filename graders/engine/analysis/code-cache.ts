import { readFileSync, statSync } from "node:fs";
import Module, { createRequire } from "node:module";
import path from "node:path";
import { cachedDataVersionTag } from "node:v8";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { writeAtomically } from "../system/atomic-write.js";
import { fingerprint } from "../system/fingerprint.js";

const CHECKSUM_BYTES = 8;

function checksum(data: Buffer): Buffer {
  return Buffer.from(crc32(data).toString(16).padStart(CHECKSUM_BYTES, "0"));
}

/** The checksum is needed because V8 does not validate cached code, and would crash on a damaged file. */
function readChecked(file: string): Buffer | undefined {
  try {
    const stored = readFileSync(file);
    const data = stored.subarray(CHECKSUM_BYTES);
    return checksum(data).equals(stored.subarray(0, CHECKSUM_BYTES)) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** Runs a CommonJS file and adds it to the module cache. Returns a function that saves its compiled code. */
function preload(file: string, cacheFolder: string): () => Promise<void> {
  const { size, mtimeMs } = statSync(file);
  const key = fingerprint([file, size, mtimeMs, process.version, process.arch, cachedDataVersionTag()]);
  const cacheFile = path.join(cacheFolder, `${key}.v8`);
  const cachedData = readChecked(cacheFile);
  const script = new Script(Module.wrap(readFileSync(file, "utf8")), { filename: file, cachedData });
  const require = createRequire(file);
  const module = Object.assign(new Module(file), { filename: file, loaded: true });
  const run = script.runInThisContext() as (...wrapperArguments: unknown[]) => void;
  run.call(module.exports, module.exports, require, module, file, path.dirname(file));
  require.cache[file] = module;
  return async () => {
    if (cachedData && !script.cachedDataRejected) return;
    const data = script.createCachedData();
    await writeAtomically(cacheFile, Buffer.concat([checksum(data), data]));
  };
}

/**
 * Loads ts-morph from V8's compiled code, if an earlier run has saved it. Call this before importing ts-morph,
 * and call the result after some real work, so that what is saved covers that work. The cache lies beside
 * ts-morph, so whoever can change it could change the compiler too. Where it cannot be written, there is none.
 */
export function preloadCompiler(): () => Promise<unknown> {
  const saves: (() => Promise<void>)[] = [];
  try {
    const main = createRequire(import.meta.url).resolve("ts-morph");
    const common = createRequire(main).resolve("@ts-morph/common");
    const cacheFolder = path.resolve(main, "../../../.cache/shipshape");
    for (const file of [path.resolve(common, "../typescript.js"), common, main]) {
      saves.push(preload(file, cacheFolder));
    }
  } catch {
    // If ts-morph's files are not in their usual place, `import` loads them without the cache.
  }
  return () => Promise.allSettled(saves.splice(0).map((save) => save()));
}
