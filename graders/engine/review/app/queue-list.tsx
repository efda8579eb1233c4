import { Component, type JSX } from "preact";
import type { QueueRow } from "../../model/marking.js";
import { visibleText } from "../../model/safe-text.js";
import { shorten } from "../../model/wording.js";
import { shownPoints } from "../../reports/feedback/points.js";
import type { Props } from "./controls.js";
import { openFirstInQueue, openStudent, pane, setFilter } from "./moves.js";
import { inOrder, isMarkable, keeperOf, labelOf, SHOWS } from "./queue.js";

const LONGEST_OPTION = 50;

const STANDINGS = {
  conflict: { symbol: "!", tone: "bad", words: "in conflict" },
  stale: { symbol: "!", tone: "partial", words: "the code has changed" },
  review: { symbol: "?", tone: "partial", words: "needs review" },
  unmarked: { symbol: "○", tone: "open", words: "unmarked" },
  unscored: { symbol: "–", tone: "faint", words: "no score" },
  done: { symbol: "✓", tone: "good", words: "done" },
};

function standingOf(row: QueueRow): keyof typeof STANDINGS {
  if (row.hasConflict) return "conflict";
  if (row.isStale) return "stale";
  if (row.reviews > 0) return "review";
  if (row.isUnmarked) return "unmarked";
  return row.score === null && !isMarkable(row) ? "unscored" : "done";
}

interface RowProps extends Props {
  student: string;
  label: string;
  score: string;
  standing: keyof typeof STANDINGS;
  isOpen: boolean;
}

class Row extends Component<RowProps> {
  /** A class may have thousands of rows, and a key changes two at most. */
  override shouldComponentUpdate(next: RowProps): boolean {
    return (["label", "score", "standing", "isOpen"] as const).some(
      (name) => next[name] !== this.props[name],
    );
  }

  override render({ store, student, label, score, standing, isOpen }: RowProps): JSX.Element {
    const { symbol, tone, words } = STANDINGS[standing];
    return (
      <li>
        <button
          type="button"
          tabIndex={isOpen ? 0 : -1}
          aria-current={isOpen || undefined}
          onClick={store.on(() => openStudent(store, student))}
        >
          <span class={`mark ${tone}`} role="img" aria-label={words} title={words}>
            {symbol}
          </span>
          <span class="grow">{visibleText(label)}</span>
          <span class="figure">{score}</span>
        </button>
      </li>
    );
  }
}

function Filters({ store }: Props): JSX.Element {
  const {
    filter,
    class: { criteria, deductions, markers, marker },
  } = store.state;
  const sharers = markers.filter(({ assigned }) => assigned > 0).map((each) => each.marker);
  const shows = [
    ...Object.entries(SHOWS).map(([value, { label }]) => [value, label]),
    ...(criteria.length > 1 ? criteria : []).map(({ id, title }) => [`unmarked:${id}`, `Unmarked: ${title}`]),
    ...deductions.map(({ id, text }) => [`deduction:${id}`, `Has: ${text}`]),
    ...(filter.show.startsWith("finding:") ? [[filter.show, "With the same finding"]] : []),
  ];
  const onSearchKey = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    store.act(async () => {
      if (event.key === "Enter") await openFirstInQueue(store);
      setFilter(store, { search: "" });
      pane()?.focus();
    });
  };
  return (
    <div class="filters">
      <input
        id="search"
        type="search"
        aria-label="Search the queue"
        placeholder="Search ( / )"
        autocomplete="off"
        value={filter.search}
        onInput={({ currentTarget }) => setFilter(store, { search: currentTarget.value })}
        onKeyDown={onSearchKey}
      />
      <select
        id="show"
        aria-label="Show"
        value={filter.show}
        onChange={({ currentTarget }) => setFilter(store, { show: currentTarget.value })}
      >
        {shows.map(([value, label = ""]) => (
          <option value={value}>{shorten(label, LONGEST_OPTION)}</option>
        ))}
      </select>
      {(sharers.length > 0 || filter.share !== "") && (
        <select
          aria-label="Whose share"
          value={filter.share}
          onChange={({ currentTarget }) => setFilter(store, { share: currentTarget.value })}
        >
          <option value="">Every share</option>
          {sharers.map((name) => (
            <option value={name}>{name === marker ? "Your share" : `${name}'s share`}</option>
          ))}
        </select>
      )}
    </div>
  );
}

export function QueueList({ store }: Props): JSX.Element {
  const {
    class: { rows },
    filter,
    hidesNames,
    student,
  } = store.state;
  const shown = inOrder(rows, hidesNames).filter(keeperOf(filter, hidesNames));
  return (
    <aside id="queue" aria-label="The queue">
      <Filters store={store} />
      <p class="quiet">{`${shown.length} of ${rows.length} shown`}</p>
      <ul>
        {shown.map((row) => (
          <Row
            key={row.student}
            store={store}
            student={row.student}
            label={labelOf(row, hidesNames)}
            score={row.score === null ? "" : String(shownPoints(row.score, row.maxScore))}
            standing={standingOf(row)}
            isOpen={row.student === student?.row.student}
          />
        ))}
      </ul>
    </aside>
  );
}
