import type { Submission } from "./submission.js";

export interface Person {
  /** Safe as a file name on every system, and distinct in its list even where case is ignored. */
  id: string;
  name?: string;
  /** Login, e-mail, SIS id, LMS id, and the id as it was written if it had to be made safe. */
  otherIds: string[];
}

/** Where an LMS has a hand-in, in its own terms. Feedback goes back there, whatever ids the roster uses. */
export interface Origin {
  lms: string;
  /** The download's id and name for the student or the group. */
  id: string;
  name?: string;
  /** The folder in a zip of feedback that the LMS gives to them. */
  folder?: string;
  /** The LMS's ids of the files, which show whether work was handed in again. */
  files?: string[];
  /** For work that was fetched through an API: the LMS's name for the assignment, and the hand-in time there. */
  assignment?: string;
  submitted?: string;
}

/** What one student, or one group, handed in. */
export interface HandIn extends Person {
  /** The further members of a group, where the download itself names them. */
  partners: Person[];
  /** ISO 8601. It has no offset where the LMS gives only the time on its own clock. */
  submitted?: string;
  /** Set where the LMS says whether the work was late, but not by how much. */
  markedLate?: boolean;
  /** Set when there were several. Attempts count from 1, oldest first. */
  attempt?: { chosen: number; of: number };
  /** Absent for plain folders. */
  origin?: Origin;
  /** Its files and folders in the download, those of other attempts included. */
  sources: string[];
  /** Reads the files again at each call, to save memory. Work that cannot be read comes back as "held". */
  read(): Promise<Submission>;
}

/** A file or folder of the download that belongs to nobody. */
export interface Stray {
  path: string;
  reason: string;
}

export interface Download {
  /** The id of the LMS, or "folders". */
  format: string;
  /** Sorted by id. */
  handIns: HandIn[];
  strays: Stray[];
  /** The whole class, where the download lists it. It then needs no roster. */
  listed?: ListedStudent[];
}

export interface ListedStudent extends RosterMember {
  /** Their own deadline, in ISO 8601 with an offset. */
  due?: string;
  markedLate?: boolean;
  excused?: boolean;
}

export interface RosterMember extends Person {
  group?: string;
}

/** One row of the gradebook. Someone who handed in under their own id keeps the download's id. */
export interface Student extends RosterMember {
  /** Absent when the work is missing. The members of a group share one object, which is graded once. */
  handIn?: HandIn;
  /** Those of their own hand-in, and of any under the name of their group. */
  origins?: Origin[];
  /** How the student and the work were matched, where that is not plain. Safe to show. */
  notes: string[];
  /** Why a person should look, such as not being on the roster. Safe to show. */
  review: string[];
}
