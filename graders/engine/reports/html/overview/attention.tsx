import type { ComponentChildren, JSX } from "preact";
import type { Overview } from "../../../model/overview.js";
import type { SimilarPair } from "../../../model/similarity.js";
import { shorten } from "../../../model/wording.js";
import { concernGroups, type ConcernGroup } from "../../class/groups.js";
import { suspectCauseLines } from "../../class/suspect-causes.js";
import { formatShare } from "../../feedback/points.js";
import { Alerts, List } from "../page.js";
import { StudentLink, StudentLinks } from "./student-link.js";

const MOST_OPEN = 12;
const LONGEST_DETAIL = 400;
const NEARLY_THE_SAME = 0.9;

function Reason(props: { heading: string; size: number; children: ComponentChildren }): JSX.Element {
  return (
    <details open={props.size <= MOST_OPEN}>
      <summary>
        <span class="count">{props.size}</span>
        <b class="grow">{props.heading}</b>
      </summary>
      {props.children}
    </details>
  );
}

function Members({ members }: Pick<ConcernGroup, "members">): JSX.Element {
  if (!members.some(({ detail }) => detail))
    return <StudentLinks students={members.map(({ student }) => student)} />;
  return (
    <dl class="reasons">
      {members.map(({ student, detail = "" }) => (
        <div>
          <dt>
            <StudentLink student={student.student} name={student.name} />
          </dt>
          <dd>{shorten(detail, LONGEST_DETAIL)}</dd>
        </div>
      ))}
    </dl>
  );
}

function NearCopies({ pairs }: { pairs: readonly SimilarPair[] }): JSX.Element {
  return (
    <dl class="reasons">
      {pairs.map(({ left, right, alike, similarity }) => (
        <div>
          <dt>
            <StudentLinks students={[left, right, ...alike].map((student) => ({ student }))} />
          </dt>
          <dd>
            {formatShare(similarity, 1)} alike. <a href="#similar">Compare the code</a>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Attention({ tally, strays, warnings, similarPairs }: Overview): JSX.Element {
  const groups = concernGroups(tally.students);
  const nearCopies = similarPairs.filter(({ similarity }) => similarity >= NEARLY_THE_SAME);
  return (
    <>
      <Alerts lines={[...suspectCauseLines(tally.students), ...warnings]} />
      <div class="card rows">
        {groups.length + nearCopies.length + strays.length === 0 && <p class="empty">Nobody needs a look.</p>}
        {groups.map(({ heading, members }) => (
          <Reason heading={heading} size={members.length}>
            <Members members={members} />
          </Reason>
        ))}
        {nearCopies.length > 0 && (
          <Reason heading="Nearly the same code" size={nearCopies.length}>
            <NearCopies pairs={nearCopies} />
          </Reason>
        )}
        {strays.length > 0 && (
          <Reason heading="In the download, but matched to no student" size={strays.length}>
            <List lines={strays.map(({ path, reason }) => `${path}: ${reason}`)} />
          </Reason>
        )}
      </div>
    </>
  );
}
