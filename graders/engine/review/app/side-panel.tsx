import type { JSX } from "preact";
import type { ListedDecision } from "../../model/decision.js";
import { visibleText } from "../../model/safe-text.js";
import { formatPoints, signedPoints } from "../../reports/feedback/points.js";
import type { StudentState } from "../protocol.js";
import { Button, type Props } from "./controls.js";
import { CriteriaList } from "./criteria-list.js";
import { ConflictAlert, DecisionRow, Undo } from "./decision-list.js";
import { askDismissal, askExtension, askPoints, askReplacement, askScore, machineScore } from "./forms.js";
import { hiddenNames, withoutNames } from "./hide-name.js";
import { previewFeedback } from "./keys.js";
import { canBeUndone } from "./marks.js";
import { openNeighbour, openNextUnmarked, showFinding } from "./moves.js";
import { labelOf } from "./queue.js";

type StudentProps = Props & { student: StudentState };

function Heading({ store, student: { row, result } }: StudentProps): JSX.Element {
  const {
    hidesNames,
    class: { marker },
  } = store.state;
  const facts = [
    !hidesNames && row.name && row.name !== row.student && row.student,
    row.team.length > 1 && `${(!hidesNames && row.group) || "a group"} of ${row.team.length}`,
    row.marker && row.marker !== marker && `${row.marker}'s share`,
    result.status === "missing" && "nothing was handed in",
    result.replacement && `replaced (${result.replacement.was.score ?? "no score"} before)`,
  ];
  return (
    <header class="who">
      <div class="grow">
        <h2>{visibleText(labelOf(row, hidesNames))}</h2>
        <p class="quiet">{visibleText(facts.filter(Boolean).join(" · "))}</p>
      </div>
      <div class="figure">
        <p id="score">{result.score === null ? "No score" : formatPoints(result.score, result.maxScore)}</p>
        <p class="quiet">{`machine: ${machineScore(store.state)}`}</p>
      </div>
    </header>
  );
}

function Alerts({ store, student: { conflicts, reviews, row } }: StudentProps): JSX.Element {
  const dismiss = (label: string, onClick: () => void): JSX.Element => (
    <Button look="link" onClick={store.on(onClick)}>
      {label}
    </Button>
  );
  return (
    <>
      {conflicts.map((conflict) => (
        <ConflictAlert store={store} conflict={conflict} />
      ))}
      {row.isStale && (
        <p class="note partial">
          <b>The code has changed</b> since some decisions were made. Decide again, or{" "}
          {dismiss("let them stand", () => askDismissal(store))}.
        </p>
      )}
      {reviews.map((review) => (
        <p class="note partial">
          <b>Needs review.</b> {visibleText(withoutNames(review.text, hiddenNames(store.state)))}{" "}
          {dismiss("Dismiss", () => askDismissal(store, review))}
        </p>
      ))}
    </>
  );
}

function Findings({ store, student }: StudentProps): JSX.Element | null {
  const { findings } = student;
  if (findings.length === 0) return null;
  return (
    <section aria-label="Findings">
      <h3>Findings</h3>
      {findings.map(({ title, cost, index }) => (
        <button type="button" class="choice" onClick={store.on(() => showFinding(store, index))}>
          <span class="quiet">{index + 1}</span>
          <span class="grow">{visibleText(title)}</span>
          <span class="cost">{signedPoints(-cost)}</span>
        </button>
      ))}
    </section>
  );
}

function Adjustments({ store, student }: StudentProps): JSX.Element {
  const actions = [
    ["s", "Set score", askScore],
    ["p", "Points", askPoints],
    ["e", "Extension", askExtension],
    ["R", "Replace", askReplacement],
    ["v", "View feedback", previewFeedback],
  ] as const;
  return (
    <section aria-label="Adjustments">
      {student.totals.map(({ label, points }) => (
        <p class="total">
          <span class="grow">{visibleText(label)}</span>
          <b class="figure">{points}</b>
        </p>
      ))}
      <p class="buttons">
        {actions.map(([shortcut, label, run]) => (
          <Button shortcut={shortcut} onClick={store.on(run)}>
            {label}
          </Button>
        ))}
      </p>
    </section>
  );
}

function Decisions({ store, student: { decisions, reach } }: StudentProps): JSX.Element | null {
  const listed = decisions.filter(({ decision }) => decision.kind !== "undo").reverse();
  const earlier = listed.filter((each) => !canBeUndone(each));
  const rowOf = (each: ListedDecision): JSX.Element => {
    const { id, action } = each.decision;
    const students = reach[action] ?? 1;
    return (
      <DecisionRow key={id} store={store} listed={each}>
        <Undo store={store} decision={id}>
          Undo
        </Undo>
        {students > 1 && <Undo store={store} decision={action}>{`For all ${students}`}</Undo>}
      </DecisionRow>
    );
  };
  if (listed.length === 0) return null;
  return (
    <section aria-label="Decisions">
      <h3>Decisions</h3>
      <ul>{listed.filter(canBeUndone).map(rowOf)}</ul>
      {earlier.length > 0 && (
        <details>
          <summary class="quiet">{`${earlier.length} replaced or undone`}</summary>
          <ul>{earlier.map(rowOf)}</ul>
        </details>
      )}
    </section>
  );
}

/** Who the student is, and everything that a marker decides about them. */
export function SidePanel(props: StudentProps): JSX.Element {
  const { store, student } = props;
  return (
    <aside id="side" aria-label="Marks">
      <Heading {...props} />
      <div class="scrolls" key={student.row.student}>
        <Alerts {...props} />
        <CriteriaList {...props} />
        <Findings {...props} />
        <Adjustments {...props} />
        <Decisions {...props} />
      </div>
      <p class="bar">
        <Button label="Previous student" onClick={store.on(() => openNeighbour(store, -1))}>
          ←
        </Button>
        <Button label="Next student" onClick={store.on(() => openNeighbour(store, 1))}>
          →
        </Button>
        <span class="grow" />
        <Button look="primary" shortcut="n" onClick={store.on(openNextUnmarked)}>
          Next unmarked
        </Button>
      </p>
    </aside>
  );
}
