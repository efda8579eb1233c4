import { InputError } from "../../model/errors.js";

const EXAMPLE = "https://canvas.example.org/courses/101/assignments/3001";
const ASSIGNMENT_PATH = /^(?:\/api\/v1)?\/(courses\/\d+)\/(assignments\/\d+)(?:\/|$)/;

export interface Address {
  origin: string;
  /** Such as "courses/101". */
  course: string;
  /** Such as "courses/101/assignments/3001". It has no host, since a school's Canvas may answer under several. */
  assignment: string;
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Whether nobody on the network can read what is sent there. */
export function isPrivate(url: URL): boolean {
  return url.protocol === "https:" || (url.protocol === "http:" && isLoopback(url));
}

/** The messages never repeat the text, which may hold a password or a token. */
export function readAddress(text: string): Address {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  const [, course, assignment] = ASSIGNMENT_PATH.exec(url?.pathname ?? "") ?? [];
  if (!url || course === undefined || url.username || url.password) {
    throw new InputError(
      `That is not the address of a Canvas assignment. Open the assignment in a browser and copy its address, such as ${EXAMPLE}.`,
    );
  }
  if (!isPrivate(url))
    throw new InputError("The address must begin with https://, or others could read your token.");
  return { origin: url.origin, course, assignment: `${course}/${assignment}` };
}

export function readToken(text: string | undefined): string {
  const token = text?.trim() ?? "";
  if (/^[!-~]+$/.test(token)) return token;
  const problem = token === "" ? "is not set" : "has a space or another character that no token has";
  throw new InputError(
    `The environment variable CANVAS_TOKEN ${problem}. Put a token in it, from Account > Settings > New Access Token in Canvas.`,
  );
}
