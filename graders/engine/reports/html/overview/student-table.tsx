import type { ComponentChildren, JSX } from "preact";
import type { StudentSummary } from "../../../model/overview.js";
import { count } from "../../../model/wording.js";
import { shownPoints } from "../../feedback/points.js";
import { STATUS_WORDS } from "../../feedback/summary.js";
import { StudentLink } from "./student-link.js";

interface Column {
  title: string;
  cell: (student: StudentSummary) => ComponentChildren;
  /** For a column that sorts as numbers. */
  value?: (student: StudentSummary) => number | null | undefined;
}

function daysLate({ lateness }: StudentSummary): number | undefined {
  return lateness?.status === "late" ? lateness.days : undefined;
}

const COLUMNS: Column[] = [
  { title: "Student", cell: ({ student }) => <StudentLink student={student} /> },
  { title: "Name", cell: ({ name, student }) => (name === student ? undefined : name) },
  { title: "Group", cell: ({ group }) => group },
  {
    title: "Score",
    cell: ({ score, maxScore }) => (score === null ? "–" : String(shownPoints(score, maxScore))),
    value: ({ score }) => score,
  },
  { title: "Days late", cell: daysLate, value: daysLate },
  { title: "Status", cell: ({ status }) => <span class={`tag ${status}`}>{STATUS_WORDS[status]}</span> },
];

export function StudentTable({ students }: { students: readonly StudentSummary[] }): JSX.Element {
  const columns = COLUMNS.filter(({ cell }) => students.some((student) => cell(student) !== undefined));
  return (
    <>
      <p class="search" hidden>
        <input
          id="search"
          type="search"
          aria-label="Search the students"
          placeholder="Search by id, name or status"
        />
        <span id="shown" class="quiet" role="status">
          {count(students.length, "student")}
        </span>
      </p>
      <div class="card scroller" role="region" aria-label="Table of students" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ title, value }) => (
                <th scope="col" class={value && "figure"}>
                  <button type="button">{title}</button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {students.map((student) => (
              <tr>
                {columns.map(({ cell, value }) => (
                  <td class={value && "figure"} data-value={value?.(student)}>
                    {cell(student)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
