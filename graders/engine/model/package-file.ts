/** The parts of a `package.json` that Shipshape reads. */
export interface PackageFields {
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export function dependenciesOf({ dependencies, devDependencies }: PackageFields): Record<string, string> {
  return { ...devDependencies, ...dependencies };
}
