import type { JSX } from "preact";

import type { Item } from "../../model/item.js";
import type { CriterionResult } from "../../model/result.js";
import { isFailure } from "../../model/scoring.js";
import { count } from "../../model/wording.js";
import { formatPoints } from "../../reports/feedback/points.js";
import { Blocks } from "../../reports/html/blocks.js";
import { Entries } from "../../reports/html/findings.js";
import { List, Mark } from "../../reports/html/page.js";
import type { MachineFinding, StudentState } from "../protocol.js";
import { Button, type Props } from "./controls.js";
import { askFindingOverruling, askOverruling, sharersOf } from "./forms.js";
import { hiddenNames, withoutNames } from "./hide-name.js";
import { listInQueue } from "./moves.js";

type StudentProps = Props & { student: StudentState };

/** Beyond this many, a finding's checks say the same thing over and over. */
const MOST_OPEN = 3;

function Overrule({ store, item }: Props & { item: Item }): JSX.Element {
  const verb = item.status === "passed" ? "Fail" : "Pass";
  return (
    <Button look="link" label={`${verb}: ${item.name}`} onClick={store.on(() => askOverruling(store, item))}>
      {verb}
    </Button>
  );
}

function FindingCard({ store, student, finding }: StudentProps & { finding: MachineFinding }): JSX.Element {
  const { index } = finding;
  const items = student.result.criteria
    .flatMap((criterion) => criterion.items)
    .filter(({ id = "" }) => finding.items.includes(id));
  const sharers = sharersOf(finding, store.state);
  const failures = items.map((item) => (
    <div class="failure">
      <Entries entries={[student.failures[item.id ?? ""] ?? []].flat()} level="h4" />
      <Overrule store={store} item={item} />
    </div>
  ));
  return (
    <article class="card finding" id={`finding-${index}`}>
      <header>
        <span class="number">{index + 1}</span>
        <h3>{finding.title}</h3>
        <span class="cost">{`costs ${count(finding.cost, "point")}`}</span>
      </header>
      <p class="buttons">
        <Button onClick={store.on(() => askFindingOverruling(store, finding))}>Overrule</Button>
        {sharers > 1 && (
          <Button look="link" onClick={store.on(() => listInQueue(store, `finding:${finding.key}`))}>
            {`List the ${sharers} students who have it`}
          </Button>
        )}
      </p>
      <Blocks blocks={finding.blocks.filter(({ kind }) => kind !== "hint")} />
      {failures.slice(0, MOST_OPEN)}
      {items.length > MOST_OPEN && (
        <details class="folded">
          <summary>{count(items.length - MOST_OPEN, "more check")}</summary>
          {failures.slice(MOST_OPEN)}
        </details>
      )}
    </article>
  );
}

function Check({ store, student, item }: StudentProps & { item: Item }): JSX.Element {
  const { id = "", name, status, overruled, unsure } = item;
  return (
    <li>
      <Mark tone={isFailure(item) ? "bad" : status === "passed" ? "good" : "open"} />
      <div class="grow">
        {name} {unsure && <span class="tag partial">the machine is unsure</span>}
        {overruled && (
          <details class="overruled">
            <summary>
              {`Machine: ${overruled.was}. ${overruled.by ?? "Staff"}: ${status}. ${overruled.reason} `}
              {overruled.stale && <span class="tag partial">the code has changed since</span>}
            </summary>
            <Blocks blocks={student.failures[id]?.blocks ?? []} />
          </details>
        )}
      </div>
      {overruled?.decision ? (
        <Button
          look="link"
          label={`Undo: ${name}`}
          onClick={store.on(() => store.decide([{ kind: "undo", decision: overruled.decision ?? "" }]))}
        >
          Undo
        </Button>
      ) : (
        <Overrule store={store} item={item} />
      )}
    </li>
  );
}

function Criterion({
  store,
  student,
  criterion,
}: StudentProps & { criterion: CriterionResult }): JSX.Element {
  const { title, score, maxScore, machineScore, items } = criterion;
  return (
    <details open={items.some(({ overruled, unsure }) => overruled ?? unsure) || undefined}>
      <summary>
        <Mark
          tone={score === null ? "open" : !items.some(isFailure) ? "good" : score > 0 ? "partial" : "bad"}
        />
        <span class="grow">{title}</span>
        {typeof machineScore === "number" && <span class="quiet">{`machine: ${machineScore}`}</span>}
        <span class="figure">{score === null ? "" : formatPoints(score, maxScore)}</span>
      </summary>
      <ul class="items">
        {items.map((item) => (
          <Check store={store} student={student} item={item} />
        ))}
      </ul>
    </details>
  );
}

export function ChecksPane({ store, student }: StudentProps): JSX.Element {
  const { criteria, notes, error } = student.result;
  const automatic = criteria.filter(
    ({ id }) => !store.state.class.criteria.some((manual) => manual.id === id),
  );
  return (
    <div class="sheet">
      {error && <p class="alert">{error}</p>}
      {student.files.length === 0 && (
        <p class="card">There is no code to show. You can set a score, or grade a replacement.</p>
      )}
      {student.findings.map((finding) => (
        <FindingCard store={store} student={student} finding={finding} />
      ))}
      {automatic.length > 0 && (
        <>
          <h2>Every check</h2>
          <div class="card rows">
            {automatic.map((criterion) => (
              <Criterion store={store} student={student} criterion={criterion} />
            ))}
          </div>
        </>
      )}
      {notes.length > 0 && (
        <>
          <h2>Notes</h2>
          <div class="card">
            <List lines={notes.map((note) => withoutNames(note, hiddenNames(store.state)))} />
          </div>
        </>
      )}
    </div>
  );
}
