import type { DecisionRequest } from "../../model/decision.js";
import type { Saved, Snapshot, Step, StudentState } from "../protocol.js";

/** A server that was started again has another token. */
export type Outage = "gone" | "restarted";

export class Unreachable extends Error {
  constructor(readonly outage: Outage) {
    super(outage === "gone" ? "The server is gone." : "The server was started again, and has a new address.");
  }
}

const POLL_PATIENCE_MILLISECONDS = 15_000;
const token = new URLSearchParams(location.search).get("token") ?? "";

function addressOf(route: string, query: Record<string, string>): string {
  return `${route}?${new URLSearchParams(query).toString()}`;
}

async function call<Answer>(
  route: string,
  query: Record<string, string>,
  init: RequestInit = {},
): Promise<Answer> {
  const gone = (): never => {
    throw new Unreachable("gone");
  };
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(addressOf(route, query), { ...init, headers }).catch(gone);
  const text = await response.text().catch(gone);
  if (response.status === 401) throw new Unreachable("restarted");
  if (!response.ok) throw new Error(text);
  return JSON.parse(text) as Answer;
}

export const api = {
  snapshot: (student: string = ""): Promise<Snapshot> => call("/api/class", { student }),
  /** Null if the class is still at this version. */
  changes: (version: string, student: string = ""): Promise<Snapshot | null> =>
    call("/api/class", { version, student }, { signal: AbortSignal.timeout(POLL_PATIENCE_MILLISECONDS) }),
  student: (student: string): Promise<StudentState> => call("/api/student", { student }),
  steps: (): Promise<Step[]> => call("/api/steps", {}),
  decide: (requests: DecisionRequest[], student: string = "", seen?: number): Promise<Saved> =>
    call("/api/decisions", { student }, { method: "POST", body: JSON.stringify({ requests, seen }) }),
  replace: (student: string, zip: Blob, reason: string): Promise<Saved> => {
    const body = new FormData();
    body.set("zip", zip);
    body.set("reason", reason);
    return call("/api/replacement", { student }, { method: "POST", body });
  },
  feedbackAddress: (student: string): string => addressOf("/feedback", { student, token }),
};
