import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { visibleText } from "../../model/safe-text.js";
import { roundPoints } from "../../model/scoring.js";
import { count, listOf } from "../../model/wording.js";
import { signedPoints } from "../../reports/feedback/points.js";
import { Section } from "../../reports/html/page.js";
import { Markdown } from "../../reports/html/source/markdown.js";
import type { Step } from "../protocol.js";
import { api } from "./api.js";
import { Button, type Props } from "./controls.js";
import { ConflictAlert, DecisionRow, Undo } from "./decision-list.js";
import { askDeductionChange, askSharing } from "./forms.js";
import { deductionsOf } from "./marks.js";
import { listInQueue, openStudent } from "./moves.js";
import { labelOf, SHOWS } from "./queue.js";

const MOST_NAMED = 12;

function StudentButton({ store, id }: Props & { id: string }): JSX.Element | null {
  const row = store.state.class.rows.find(({ student, group }) => student === id || group === id);
  if (!row) return null;
  return (
    <Button look="link" onClick={store.on(() => openStudent(store, row.student))}>
      {visibleText(labelOf(row, store.state.hidesNames))}
    </Button>
  );
}

function Progress({ store }: Props): JSX.Element {
  const { rows, folder } = store.state.class;
  const left = ["unmarked", "review", "conflict", "stale", "unscored"].flatMap((show) => {
    const { label = show, keeps = () => false } = SHOWS[show] ?? {};
    const size = rows.filter(keeps).length;
    return size > 0 ? { show, text: `${label}: ${size}` } : [];
  });
  const quoted = /^[\w./\\:-]+$/.test(folder) ? folder : `"${folder}"`;
  return (
    <div class="card">
      <p class="buttons">
        {left.length === 0 && <b>{`All ${count(rows.length, "student")} are done.`}</b>}
        {left.map(({ show, text }) => (
          <Button onClick={store.on(() => listInQueue(store, show))}>{text}</Button>
        ))}
      </p>
      <p>
        The grades and the feedback pages follow each decision. To fill in the gradebook of your LMS, run:
      </p>
      <pre tabIndex={0}>{`npx shipshape export ${quoted} --to <lms> --gradebook <file>`}</pre>
    </div>
  );
}

function Markers({ store }: Props): JSX.Element {
  const { markers, criteria } = store.state.class;
  return (
    <div class="card">
      {markers.length > 0 && (
        <table>
          <tr>
            <th>Marker</th>
            {[
              "Share",
              "Left",
              "Marked",
              ...criteria.map(({ title, points }) => `${title}, of ${points}`),
              "Mean",
            ].map((heading) => (
              <th class="figure">{heading}</th>
            ))}
          </tr>
          {markers.map(({ marker, assigned, unmarked, marked, meanPercent, criteria: means }) => (
            <tr>
              <th scope="row">{visibleText(marker)}</th>
              {[assigned, unmarked, marked].map((figure) => (
                <td class="figure">{figure}</td>
              ))}
              {criteria.map(({ id }) => {
                const mean = means.find((each) => each.criterion === id && each.marked > 0)?.mean;
                return <td class="figure">{mean === undefined ? "–" : roundPoints(mean)}</td>;
              })}
              <td class="figure">
                <b>{meanPercent === null ? "–" : `${Math.round(meanPercent)}%`}</b>
              </td>
            </tr>
          ))}
        </table>
      )}
      <p class="buttons">
        <Button onClick={store.on(askSharing)}>Share out the work</Button>
      </p>
    </div>
  );
}

function Deductions({ store }: Props): JSX.Element {
  return (
    <>
      {store.state.class.criteria.map(({ id, title }) => (
        <div class="card">
          <h3>{title}</h3>
          {deductionsOf(store.state, id).length === 0 && (
            <p class="quiet">None yet. Press d while you read a student's code.</p>
          )}
          {deductionsOf(store.state, id).map((deduction) => (
            <div class="deducted">
              <b class="cost">{signedPoints(-deduction.points)}</b>
              <div>
                <Markdown text={deduction.text} />
                <p class="buttons">
                  <Button onClick={store.on(() => askDeductionChange(store, deduction))}>Edit</Button>
                  <Button onClick={store.on(() => listInQueue(store, `deduction:${deduction.id}`))}>
                    {count(deduction.students.length, "student")}
                  </Button>
                  {deduction.students.slice(0, MOST_NAMED).map((student) => (
                    <StudentButton store={store} id={student} />
                  ))}
                  {deduction.students.length > MOST_NAMED && "…"}
                </p>
              </div>
            </div>
          ))}
        </div>
      ))}
    </>
  );
}

function Log({ store }: Props): JSX.Element {
  const [steps, setSteps] = useState<Step[]>([]);
  // The poll tells of a server that is gone.
  useEffect(() => void api.steps().then(setSteps, () => undefined), [store.state.class.version]);
  const about = ([first, ...rest]: string[]): JSX.Element | undefined =>
    first === undefined ? undefined : (
      <>
        <StudentButton store={store} id={first} />
        {listOf(["", ...(rest.length > 0 ? [`${rest.length} more`] : [])])}
      </>
    );
  return (
    <ul class="card">
      {steps.length === 0 && <li class="quiet">Nothing is decided yet.</li>}
      {steps.map(({ first, students }) => (
        <DecisionRow store={store} key={first.decision.id} listed={first} about={about(students)}>
          <Undo store={store} decision={first.decision.action}>
            Undo
          </Undo>
        </DecisionRow>
      ))}
    </ul>
  );
}

export function ClassView({ store }: Props): JSX.Element {
  const { conflicts, criteria } = store.state.class;
  return (
    <main id="pane" tabIndex={0}>
      <div class="sheet">
        <Section id="left" title="What is left">
          {conflicts.map((conflict) => (
            <ConflictAlert store={store} conflict={conflict}>
              {conflict.student && <StudentButton store={store} id={conflict.student} />}
            </ConflictAlert>
          ))}
          <Progress store={store} />
        </Section>
        <Section id="markers" title="Markers">
          <Markers store={store} />
        </Section>
        {criteria.length > 0 && (
          <Section id="deductions" title="Shared deductions">
            <Deductions store={store} />
          </Section>
        )}
        <Section id="log" title="Latest decisions">
          <Log store={store} />
        </Section>
      </div>
    </main>
  );
}
