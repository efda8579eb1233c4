import type { SnapshotEnvironment } from "vitest/runtime";

/** Snapshots get no access to files, because `toMatchFileSnapshot` could otherwise read any path. */
const noSnapshots: SnapshotEnvironment = {
  getVersion: () => "1",
  getHeader: () => "",
  resolvePath: (file) => Promise.resolve(file),
  resolveRawPath: (_test, file) => Promise.resolve(file),
  readSnapshotFile: () => Promise.resolve(null),
  saveSnapshotFile: () => Promise.resolve(),
  removeSnapshotFile: () => Promise.resolve(),
};

export default noSnapshots;
