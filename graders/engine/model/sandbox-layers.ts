import type { SandboxLayer } from "./result.js";
import { listOf } from "./wording.js";

const LAYER_WORDS: Record<SandboxLayer, string> = {
  language: "the language guard",
  permissions: "Node's permission model",
  unprivileged: "an unprivileged user",
  bubblewrap: "bubblewrap",
};

export function layersText(layers: readonly SandboxLayer[]): string {
  return listOf(layers.map((layer) => LAYER_WORDS[layer]));
}

/** The permission model is dropped only when a worker fails to start under it, so only a result can tell. */
export function permissionWarnings(runs: readonly (readonly SandboxLayer[])[]): string[] {
  const warning =
    "Student code ran without Node's permission model, because Node did not start under it here. " +
    "An unusual character in the path of Shipshape's folder can cause that: install it under a plain path.";
  return runs.some((layers) => layers.includes("language") && !layers.includes("permissions"))
    ? [warning]
    : [];
}
