import type { JSX } from "preact";
import type { Overview } from "../../../model/overview.js";
import { layersText } from "../../../model/sandbox-layers.js";
import { count } from "../../../model/wording.js";

/** One line for each set of layers, since shards and regrades may have run on different machines. */
export function SandboxLayers({ tally }: Pick<Overview, "tally">): JSX.Element {
  const students = new Map<string, number>();
  for (const { sandbox } of tally.students) {
    const layers = layersText(sandbox);
    if (sandbox.length > 0) students.set(layers, (students.get(layers) ?? 0) + 1);
  }
  return (
    <>
      {[...students].map(([layers, number]) => (
        <p class="byline">{`Sandbox for ${count(number, "student")}: ${layers}.`}</p>
      ))}
    </>
  );
}
