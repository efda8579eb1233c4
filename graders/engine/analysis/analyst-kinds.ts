import type { ChildKind } from "../system/child.js";

export const ANALYST: ChildKind = { entry: "analysis/analyst-process.js", heapMegabytes: 384 };

/** An imported project brings the types of its own packages, which may be far larger than its code. */
export const PROJECT_ANALYST: ChildKind = { ...ANALYST, heapMegabytes: 1536 };
