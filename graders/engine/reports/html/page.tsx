// The parts that pages are made of. They also run in a browser, so they import nothing from Node.
import type { ComponentChildren, JSX } from "preact";
import type { Tone } from "../feedback/summary.js";

const MARKS: Record<Tone, [symbol: string, meaning: string]> = {
  good: ["✓", "passed"],
  partial: ["◐", "partly passed"],
  bad: ["×", "not passed"],
  open: ["?", "open"],
};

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
