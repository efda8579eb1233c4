/** What the similarity search needs of one submission. Plain JSON, a few kilobytes, fit to keep between runs. */
export interface Fingerprints {
  schemaVersion: 1;
  /** Stands for the source, the template and the method that they were made from. */
  key: string;
  files: string[];
  /** Base64. */
  data: string;
}

export interface FingerprintedWork {
  student: string;
  fingerprints: Fingerprints;
}

/** Lines count from 1, and the last is included. */
export interface LineRange {
  file: string;
  firstLine: number;
  lastLine: number;
}

export interface SimilarPassage {
  left: LineRange;
  right: LineRange;
}

/** A lead for a person to look at, never a finding. */
export interface SimilarPair {
  left: string;
  right: string;
  /** From 0 to 1: the share of their code that matches, leaving out the template's and what most of the class has. */
  similarity: number;
  /** Further students whose code has the very same shape as that of `left` or `right`. */
  alike: string[];
  /** In the order of the left side. */
  passages: SimilarPassage[];
}
