// Node's module hooks, which serve a course's ESLint config from memory. A kit has no such file on its disk.
import type { InitializeHook, LoadHook, ResolveHook } from "node:module";
import { packageOf } from "../../system/installed-packages.js";

export interface ServedConfig {
  /** By URL. */
  modules: Record<string, { format: "module" | "json"; source: string }>;
  /** The URL from which each package is resolved, and from which all the others are. */
  homes: Record<string, string>;
  otherHome: string;
}

const served: ServedConfig[] = [];

function configWith(url: string = ""): ServedConfig | undefined {
  return served.find(({ modules }) => Object.hasOwn(modules, url));
}

export const initialize: InitializeHook<ServedConfig> = (config) => void served.push(config);

export const resolve: ResolveHook = (specifier, context, next) => {
  if (configWith(specifier)) return { url: specifier, shortCircuit: true };
  const { parentURL = "" } = context;
  const config = configWith(parentURL);
  if (!config || specifier.startsWith("file:")) return next(specifier, context);
  if (!specifier.startsWith("."))
    return next(specifier, { ...context, parentURL: config.homes[packageOf(specifier)] ?? config.otherHome });
  const url = new URL(specifier, parentURL).href + new URL(parentURL).search;
  if (configWith(url)) return { url, shortCircuit: true };
  throw new Error(`It imports ${specifier}, which is no file of the course.`);
};

export const load: LoadHook = (url, context, next) => {
  const module = configWith(url)?.modules[url];
  return module ? { ...module, shortCircuit: true } : next(url, context);
};
