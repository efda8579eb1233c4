import { ANALYST } from "../analysis/analyst-kinds.js";
import { hostKind } from "../runner/fast/host-kind.js";
import { startAhead } from "../system/child-service.js";

/** For a command that a person waits for: the compiler and Vitest load while it reads the course or the kit. */
export function startProcessesAhead(): void {
  startAhead(ANALYST);
  startAhead(hostKind());
}
