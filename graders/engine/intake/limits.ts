export const MEGABYTE: number = 2 ** 20;

/** For one submission, unless the name says otherwise. docs/collecting.md states them. */
export const LIMITS = {
  /** With those in node_modules/ and .git/, which are only counted. */
  zipEntries: 300_000,
  classZipEntries: 1_000_000,
  classMetadataMegabytes: 256,
  /** Files and folders, without those in node_modules/ and .git/. */
  entries: 20_000,
  folderDepth: 32,
  zipDepth: 4,
  zips: 32,
  /** A zip within a zip has to be unpacked into memory. */
  innerZipMegabytes: 256,
  /** Code anywhere in the submission, which is read to find the work. */
  codeFiles: 2000,
  codeMegabytes: 32,
  fileMegabytes: 1,
  gradedFiles: 500,
  gradedMegabytes: 4,
  gradedPathLength: 150,
} as const;
