/** What the similarity search needs of one submission. It is a few kilobytes of JSON, which a batch stores. */
export interface Fingerprints {
  schemaVersion: 1;
  /** A hash of the source, the template and the method that they were made from. */
  key: string;
  files: string[];
  /** Base64. */
  data: string;
}

/** Names work that is not this class's. No student's id has a slash, since it is a file name. */
export function otherWorkName(place: string, id: string): string {
  return `${place}/${id}`;
}

export function isOtherWork(student: string): boolean {
  return student.includes("/");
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

/** Two submissions that a person should compare. It proves nothing, and changes no score. */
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
