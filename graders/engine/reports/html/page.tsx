import { createHash } from "node:crypto";
import type { ComponentChildren, JSX, VNode } from "preact";
import { renderToString } from "preact-render-to-string";
import { printableMarkup } from "../../model/safe-text.js";
import type { Tone } from "../feedback/summary.js";
import { BASE_STYLES } from "./styles/base.js";

const MARKS: Record<Tone, [symbol: string, meaning: string]> = {
  good: ["✓", "passed"],
  partial: ["◐", "partly passed"],
  bad: ["×", "not passed"],
  open: ["?", "open"],
};

function hashOf(source: string): string {
  return `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

/** A whole page that loads nothing and runs only `script`. Styles and script are ours, never users' text. */
export function page(parts: { title: string; styles: string; script?: string; body: VNode }): string {
  const { title, script, body } = parts;
  const styles = BASE_STYLES + parts.styles;
  const policy = [
    "default-src 'none'",
    `style-src ${hashOf(styles)}`,
    ...(script ? [`script-src ${hashOf(script)}`] : []),
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${printableMarkup(renderToString(<title>{title}</title>))}
<style>${styles}</style>
</head>
<body>
${printableMarkup(renderToString(body))}
${script ? `<script>${script}</script>\n` : ""}</body>
</html>
`;
}

export function Section(props: { id: string; title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section id={props.id} aria-labelledby={`${props.id}-title`}>
      <h2 id={`${props.id}-title`}>{props.title}</h2>
      {props.children}
    </section>
  );
}

/** Shows a status as a symbol and in words, for readers who cannot see its colour. */
export function Mark({ tone }: { tone: Tone }): JSX.Element {
  const [symbol, meaning] = MARKS[tone];
  return (
    <span class={`mark ${tone}`} role="img" aria-label={meaning}>
      {symbol}
    </span>
  );
}

/** A bar that repeats a number written beside it. */
export function Bar({ part, whole, tone }: { part: number; whole: number; tone: Tone }): JSX.Element {
  return <progress class={tone} value={Math.max(0, part)} max={whole || 1} aria-hidden="true" />;
}

export function List({ lines }: { lines: readonly string[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <ul class="list">
      {lines.map((line) => (
        <li>{line}</li>
      ))}
    </ul>
  );
}

export function Alerts({ lines }: { lines: readonly string[] }): JSX.Element {
  return (
    <>
      {lines.map((line) => (
        <p class="alert">{line}</p>
      ))}
    </>
  );
}

/** Numbered lines of a file. It can take keyboard focus, because it may need scrolling sideways. */
export function Listing(props: {
  firstLine: number;
  lines: readonly string[];
  marked?: number;
}): JSX.Element {
  return (
    <pre class="listing" tabIndex={0}>
      {props.lines.map((line, index) => {
        const number = props.firstLine + index;
        const Line = number === props.marked ? "mark" : "span";
        return <Line data-line={number}>{`${line}\n`}</Line>;
      })}
    </pre>
  );
}
