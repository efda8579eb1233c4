import type { JSX } from "preact";
import type { FindingGroup, Instance } from "../../../model/finding-tally.js";
import type { ClassTally } from "../../../model/overview.js";
import { roundPoints } from "../../../model/scoring.js";
import { count } from "../../../model/wording.js";
import { exampleBlocks, explanation, placeBlocks, textBlocks, type Block } from "../../feedback/blocks.js";
import { Blocks } from "../blocks.js";
import { StudentLink, StudentLinks } from "./student-link.js";

const MOST_GROUPS = 25;

function blocksOf({ place, example, item }: Instance): Block[] {
  return [
    ...exampleBlocks(example),
    ...(item ? [...textBlocks(`Not passed: ${item.name}`), ...explanation(item)] : []),
    ...placeBlocks(place ? [place] : []),
  ];
}

function Group({ title, students, cost, instance }: FindingGroup, index: number): JSX.Element {
  const mean = roundPoints(cost / students.length);
  return (
    <details open={index === 0}>
      <summary>
        <span class="grow">
          <b>{count(students.length, "student")}:</b> {title}
        </span>
        <span class="figure quiet">{`${count(mean, "point")}${students.length > 1 ? " on average" : ""}`}</span>
      </summary>
      <p class="quiet">
        From the work of <StudentLink {...instance.author} />:
      </p>
      <Blocks blocks={blocksOf(instance)} />
      {students.length > 1 && <StudentLinks students={students} />}
    </details>
  );
}

export function CommonFindings({ tally }: { tally: ClassTally }): JSX.Element {
  const groups = tally.findings.groups();
  if (groups.length === 0) return <p class="card">There are no findings.</p>;
  return (
    <>
      <p class="quiet">
        What the class has to fix, with one student's case of each. An example may come from a hidden test.
        {groups.length > MOST_GROUPS && ` These are the commonest ${MOST_GROUPS} of ${groups.length}.`}
      </p>
      <div class="card rows">{groups.slice(0, MOST_GROUPS).map(Group)}</div>
    </>
  );
}
