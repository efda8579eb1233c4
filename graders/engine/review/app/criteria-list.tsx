import type { JSX } from "preact";
import type { DeductionUse } from "../../model/marking.js";
import { placeOf } from "../../model/place.js";
import type { AppliedDeduction } from "../../model/result.js";
import { count } from "../../model/wording.js";
import { formatPoints, signedPoints } from "../../reports/feedback/points.js";
import { Markdown } from "../../reports/html/source/markdown.js";
import type { ManualCriterion, StudentState } from "../protocol.js";
import { Button, type Props } from "./controls.js";
import { askDeductionChange, askMark, askNewDeduction } from "./forms.js";
import { deductionsOf, markAsFaultless, moveCriterion, nextFaultless, toggleDeduction } from "./marks.js";
import { listInQueue } from "./moves.js";

const DIGITS = 9;

function keyOf(index: number): string {
  if (index < DIGITS) return String(index + 1);
  return index < 2 * DIGITS ? `⇧${index + 1 - DIGITS}` : "";
}

function Deduction(
  props: Props & { deduction: DeductionUse; shortcut: string; applied?: AppliedDeduction },
): JSX.Element {
  const { store, deduction, shortcut, applied } = props;
  const { id, points, text, students } = deduction;
  return (
    <li>
      <button
        type="button"
        class="choice bad"
        aria-pressed={applied !== undefined}
        onClick={store.on(() => toggleDeduction(store, deduction))}
      >
        <kbd>{shortcut}</kbd>
        <b>{signedPoints(-points)}</b>
        <span class="grow">
          <Markdown text={text} />
          {applied?.location && <code class="quiet">{placeOf(applied.location)}</code>}
        </span>
      </button>
      <Button
        look="link"
        label={`List the ${count(students.length, "student")} with: ${text}`}
        onClick={store.on(() => listInQueue(store, `deduction:${id}`))}
      >
        {students.length}
      </Button>
      <Button
        look="link"
        label={`Change: ${text}`}
        onClick={store.on(() => askDeductionChange(store, deduction))}
      >
        Edit
      </Button>
    </li>
  );
}

function Criterion({
  store,
  student,
  criterion,
}: Props & { student: StudentState; criterion: ManualCriterion }): JSX.Element {
  const { id, title, points, hint } = criterion;
  const isActive = id === store.state.criterion;
  const { score = null, by } = student.row.marks.find((mark) => mark.criterion === id) ?? {};
  const applied = student.result.criteria.find((each) => each.id === id)?.deductions;
  const key = (name: string): string => (isActive ? name : "");
  return (
    <section class="criterion" aria-label={title} aria-current={isActive || undefined}>
      <header>
        <h3 class="grow" title={hint}>
          {title}
        </h3>
        {by && by !== store.state.class.marker && <span class="quiet">{by}</span>}
        <b class="figure">{score === null ? `– / ${points}` : formatPoints(score, points)}</b>
      </header>
      <ul>
        <li>
          <button
            type="button"
            class="choice good"
            aria-pressed={score !== null && applied?.length === 0}
            onClick={store.on(() => markAsFaultless(store, id))}
          >
            <kbd>{id === nextFaultless(store.state) && "0"}</kbd>
            <span class="grow">No deductions</span>
          </button>
        </li>
        {deductionsOf(store.state, id).map((deduction, index) => (
          <Deduction
            key={deduction.id}
            store={store}
            deduction={deduction}
            shortcut={key(keyOf(index))}
            applied={applied?.find((each) => each.id === deduction.id)}
          />
        ))}
      </ul>
      <p class="buttons">
        <Button look="link" shortcut={key("d")} onClick={store.on(() => askNewDeduction(store, id))}>
          New deduction
        </Button>
        <Button look="link" shortcut={key("M")} onClick={store.on(() => askMark(store, id))}>
          Type a mark
        </Button>
        {isActive && store.state.class.criteria.length > 1 && (
          <Button look="link" shortcut="m" onClick={store.on(moveCriterion)}>
            Next criterion
          </Button>
        )}
      </p>
    </section>
  );
}

/** The manual criteria, each with the deductions that all markers share. */
export function CriteriaList({ store, student }: Props & { student: StudentState }): JSX.Element | null {
  if (student.result.criteria.length === 0) return null;
  return (
    <>
      {store.state.class.criteria.map((criterion) => (
        <Criterion store={store} student={student} criterion={criterion} />
      ))}
    </>
  );
}
