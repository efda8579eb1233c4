import path from "node:path";
import { normalizePath, type Plugin, type Rolldown } from "vite";
import { isScript } from "../../../model/languages.js";
import { compiledFile } from "../../../system/package-root.js";
import { isRelative } from "../../../system/resolve-import.js";
import type { HostSettings } from "../protocol.js";
import {
  NO_MAP,
  throwing,
  toJavaScript,
  withGuards,
  withoutCoverageHints,
  type Compiled,
} from "./compile.js";
import { NARROW_VITEST } from "./confine-imports.js";
import type { Module, Modules } from "./modules.js";
import { Unloadable } from "./rewriting.js";
import { withTestGlobals } from "./test-globals.js";

/** Source maps take a third of the time of compiling, so a student's file gets one only when something reads it. */
export function hasSourceMap({ role, isInFailure }: Module, forCoverage: boolean): boolean {
  return isInFailure === true || role === "instructor" || (forCoverage && role === "source");
}

/** Serves the submission to Vite from memory, with the guards written in, and nothing from the disk. */
export function submissionPlugin(modules: Modules, settings: HostSettings, forCoverage: boolean): Plugin {
  // Loading and transforming are separate steps, so that Vite joins their source maps.
  const guarded = new Map<string, Compiled>();

  async function compile(module: Module): Promise<Compiled> {
    const { id, file, text, role, mutants } = module;
    if (text === undefined)
      throw new Unloadable({ kind: "missing", message: `The file ${file} is missing.` });
    const isImported = settings.project !== undefined;
    const whole = isImported && role !== "source" && isScript(file) ? withTestGlobals(text) : text;
    const plain = await toJavaScript({ ...module, text: forCoverage ? withoutCoverageHints(whole) : whole });
    if (role === "instructor") return plain;
    const resolve = (specifier: string): ReturnType<Modules["resolve"]> => modules.resolve(module, specifier);
    const skipsMap = !hasSourceMap(module, forCoverage);
    guarded.set(
      id,
      withGuards(plain, file, {
        role,
        resolve,
        isImported,
        allow: settings.allow,
        forCoverage,
        hasMutants: mutants.length > 0,
        marksLines: !forCoverage && modules.trees[module.tree]?.testsBy === "instructor",
        skipsMap,
      }),
    );
    return skipsMap ? { code: plain.code } : plain;
  }

  return {
    name: "shipshape:submission",
    enforce: "pre",
    resolveId(specifier, importerId) {
      if (specifier === NARROW_VITEST)
        return normalizePath(compiledFile("runner/fast/context/narrow-vitest.js"));
      const known = modules.get(specifier) ?? modules.get(this.environment.config.root + specifier);
      const importer = modules.get(importerId);
      if (known || !importer) return known?.id;
      if (isRelative(specifier))
        return modules.at(importer.tree, modules.resolve(importer, specifier).file).id;
      return this.resolve(specifier, normalizePath(path.join(settings.packagesFrom, "index.js")));
    },
    async load(id) {
      const module = modules.get(id);
      if (!module) throw new Error(`Refused: ${id} is no part of this submission.`);
      guarded.delete(id);
      const compiled = await compile(module).catch((error: unknown) => {
        if (!(error instanceof Unloadable)) throw error;
        module.isUnloadable = true;
        return throwing(error);
      });
      return { map: NO_MAP, ...compiled } as Rolldown.SourceDescription;
    },
    transform(_code, id) {
      const compiled = guarded.get(id);
      guarded.delete(id);
      return compiled as Rolldown.SourceDescription | undefined;
    },
  };
}
