import type { JSX } from "preact";
import type { Entry } from "../feedback/entries.js";
import { foldedLead, moreLead, type Finding } from "../feedback/findings.js";
import { Blocks } from "./blocks.js";
import { List, Mark } from "./page.js";

export function findingAnchor(index: number): string {
  return `fix-${index + 1}`;
}

export function Entries({ entries, level }: { entries: readonly Entry[]; level: "h3" | "h4" }): JSX.Element {
  const Heading = level;
  return (
    <>
      {entries.map(({ name, tags, blocks }) => (
        <div class="entry">
          <Mark tone="bad" />
          <Heading>
            {name}
            {tags.map((tag) => [" ", <span class="tag">{tag}</span>])}
          </Heading>
          <Blocks blocks={blocks} />
        </div>
      ))}
    </>
  );
}

function Folded({ finding }: { finding: Finding }): JSX.Element | null {
  if (finding.folded.length === 0) return null;
  return (
    <details class="folded">
      <summary>{foldedLead(finding)}</summary>
      {finding.folded.map(({ title, names }) => (
        <>
          <h4>{title}</h4>
          <List lines={names} />
        </>
      ))}
    </details>
  );
}

/** `body` stands in place of the finding's entries. */
export function FindingCard({
  finding,
  index,
  body,
}: {
  finding: Finding;
  index: number;
  body?: JSX.Element;
}): JSX.Element {
  return (
    <article class="card finding" id={findingAnchor(index)}>
      <header>
        <span class="number">{index + 1}</span>
        <h3>{finding.title}</h3>
        {finding.cost && <span class="cost">{finding.cost}</span>}
      </header>
      <Blocks blocks={finding.blocks} />
      {body ?? <Entries entries={finding.entries} level="h4" />}
      {finding.more.length > 0 && (
        <details class="folded more">
          <summary>{moreLead(finding)}</summary>
          <Entries entries={finding.more} level="h4" />
        </details>
      )}
      <Folded finding={finding} />
    </article>
  );
}
