import type { ChildKind } from "../../system/child.js";

/** The host gets next to nothing of our environment, which may hold secrets. */
export function hostKind(): ChildKind {
  const { PATH, SystemRoot } = process.env;
  const environment = { PATH, SystemRoot, NO_COLOR: "1" };
  return { entry: "runner/fast/host/host-process.js", heapMegabytes: 512, environment };
}
