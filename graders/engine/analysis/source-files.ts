import type { Project, SourceFile } from "ts-morph";

const sourcePaths = new WeakMap<Project, readonly string[]>();

/** Says which of the project's files are the work's source, and not libraries, settings or tests. */
export function setSourcePaths(project: Project, paths: readonly string[]): void {
  sourcePaths.set(project, paths.toSorted());
}

export function sourceFilesOf(project: Project): SourceFile[] {
  return (sourcePaths.get(project) ?? []).flatMap((path) => project.getSourceFile(`/${path}`) ?? []);
}
