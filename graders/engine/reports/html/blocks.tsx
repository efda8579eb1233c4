import type { JSX } from "preact";
import type { LogEntry, Picture } from "../../model/item.js";
import { placeOf } from "../../model/place.js";
import { droppedLogText, type Block } from "../feedback/blocks.js";
import type { GridRow } from "../feedback/grids.js";
import { Listing } from "./page.js";

function Row({ number, cells, differs }: GridRow): JSX.Element {
  const isFirst = cells.some(({ marked }) => marked);
  return (
    <span data-line={number} class={isFirst ? "differs first" : differs ? "differs" : undefined}>
      {cells.map(({ text, blank, marked }) => (marked ? <mark>{text}</mark> : blank ? <i>{text}</i> : text))}
      {"\n"}
    </span>
  );
}

function Grid({ title, rows }: { title: string; rows: readonly GridRow[] }): JSX.Element {
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <pre class="listing grid" tabIndex={0}>
        {rows.map((row) => (
          <Row {...row} />
        ))}
      </pre>
    </figure>
  );
}

/** In an `img`, an SVG can neither run a script nor load anything. */
function Image({ title, mediaType, base64 }: Picture): JSX.Element {
  const type = mediaType === "image/png" ? "image/png" : "image/svg+xml";
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <img alt={title} src={`data:${type};base64,${base64}`} />
    </figure>
  );
}

function Logs({ logs, dropped }: { logs: readonly LogEntry[]; dropped: number }): JSX.Element {
  return (
    <figure>
      <figcaption>Logged</figcaption>
      {logs.length > 0 && (
        <pre class="logs" tabIndex={0}>
          {logs.map(({ stream, text }) => (
            <span data-stream={stream}>{`${text}\n`}</span>
          ))}
        </pre>
      )}
      {dropped > 0 && <p class="quiet">{droppedLogText(dropped)}</p>}
    </figure>
  );
}

function Source({ label, location, isMinor }: Extract<Block, { kind: "source" }>): JSX.Element {
  const [Box, Caption] =
    isMinor && location.excerpt ? (["details", "summary"] as const) : (["figure", "figcaption"] as const);
  return (
    <Box class="place">
      <Caption>
        {label} <code>{placeOf(location)}</code>
      </Caption>
      {location.excerpt && <Listing {...location.excerpt} marked={location.line} />}
    </Box>
  );
}

function elementOf(block: Block): JSX.Element {
  switch (block.kind) {
    case "text":
      return <p class="words">{block.text}</p>;
    case "hint":
      return (
        <p class="hint">
          <b>Hint</b> {block.text}
        </p>
      );
    case "source":
      return <Source {...block} />;
    case "call":
      return (
        <figure>
          <figcaption>{block.label}</figcaption>
          <pre class="call" tabIndex={0}>
            {block.code}
          </pre>
        </figure>
      );
    case "values":
      return (
        <dl class="values">
          {block.values.map(({ label, text }) => (
            <div class={label.toLowerCase()}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      );
    case "grids":
      return (
        <div>
          <div class="side-by-side">
            <Grid title="Expected" rows={block.grids.expected} />
            <Grid title="Actual" rows={block.grids.actual} />
          </div>
          <p class="caption">{block.grids.captions.join(" ")}</p>
        </div>
      );
    case "pictures":
      return <div class="side-by-side">{block.pictures.map(Image)}</div>;
    case "logs":
      return <Logs {...block} />;
  }
}

export function Blocks({ blocks }: { blocks: readonly Block[] }): JSX.Element | null {
  return blocks.length === 0 ? null : <div class="blocks">{blocks.map(elementOf)}</div>;
}
