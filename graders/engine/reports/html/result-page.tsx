import type { JSX } from "preact";
import type { Item } from "../../model/item.js";
import type { CriterionResult } from "../../model/result.js";
import { isFailure } from "../../model/scoring.js";
import type { View } from "../../model/student-view.js";
import { feedbackOf, type Feedback } from "../feedback/feedback.js";
import type { Finding } from "../feedback/findings.js";
import { criterionLineOf, type TotalLine, type Tone } from "../feedback/summary.js";
import { page } from "./document.js";
import { Entries, findingAnchor, FindingCard } from "./findings.js";
import { Alerts, Bar, List, Mark, Section } from "./page.js";
import { RESULT_STYLES } from "./styles/result.js";

function Summary({ view, feedback }: { view: View; feedback: Feedback }): JSX.Element {
  const { headline, firstStep, alerts, totals } = feedback;
  return (
    <div class="card summary">
      <p class={`headline ${headline.tone}`}>{headline.main}</p>
      {headline.rest && <p class="rest">{headline.rest}</p>}
      {view.mode === "grade" && view.score !== null && (
        <Bar part={view.score} whole={view.maxScore} tone={headline.tone} />
      )}
      <Alerts lines={alerts} />
      {firstStep && (
        <p class="first-step">
          <a href={`#${findingAnchor(0)}`}>{firstStep}</a>
        </p>
      )}
      {totals.length > 0 && <Totals totals={totals} />}
    </div>
  );
}

function Totals({ totals }: { totals: readonly TotalLine[] }): JSX.Element {
  return (
    <table class="totals">
      <caption>Penalties and adjustments</caption>
      {totals.map(({ label, points }) => (
        <tr>
          <th scope="row">{label}</th>
          <td class="figure">{points}</td>
        </tr>
      ))}
    </table>
  );
}

function toneOf(item: Item): Tone {
  return isFailure(item) ? "bad" : item.status === "passed" ? "good" : "open";
}

function Criterion(props: { criterion: CriterionResult; view: View; findings: Finding[] }): JSX.Element {
  const { criterion, view, findings } = props;
  const { title, tone, points, state } = criterionLineOf(criterion, view);
  const finding = findings.findIndex(({ criteria }) => criteria.includes(criterion.id));
  return (
    <details>
      <summary>
        <Mark tone={tone} />
        <span class="grow">{title}</span>
        <span class="figure">{points ?? state}</span>
      </summary>
      <p class="quiet">
        {state} {finding >= 0 && <a href={`#${findingAnchor(finding)}`}>See why</a>}
      </p>
      <ul class="items">
        {criterion.items.map((item) => (
          <li>
            <Mark tone={toneOf(item)} />
            <span>{item.name}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

function Breakdown({ view, findings }: { view: View; findings: Finding[] }): JSX.Element {
  const isCheck = view.mode === "check";
  return (
    <div class="breakdown">
      {view.criteria.length > 0 && (
        <Section id="points" title={isCheck ? "Checks" : "Points"}>
          <div class="card rows">
            {view.criteria.map((criterion) => (
              <Criterion criterion={criterion} view={view} findings={findings} />
            ))}
          </div>
        </Section>
      )}
      {view.files.length > 0 && (
        <Section
          id="files"
          title={isCheck ? "Files checked" : view.score === null ? "Files" : "Files graded"}
        >
          <div class="card files">
            <List lines={view.files} />
          </div>
        </Section>
      )}
    </div>
  );
}

function Advice({
  findings,
  sections,
  comments,
  explain,
}: Feedback & Pick<Additions, "comments" | "explain">): JSX.Element {
  return (
    <div class="advice">
      {findings.length > 0 && (
        <Section id="fix" title="What to fix">
          {findings.map((finding, index) => (
            <FindingCard finding={finding} index={index} body={explain?.(finding)} />
          ))}
        </Section>
      )}
      {comments}
      {sections
        .filter(({ kind }) => !comments || kind !== "comments")
        .map(({ title, lead, entries, lines }, index) => (
          <Section id={`more-${index + 1}`} title={title}>
            <div class="card">
              {lead && <p>{lead}</p>}
              <Entries entries={entries} level="h3" />
              <List lines={lines} />
            </div>
          </Section>
        ))}
    </div>
  );
}

/** What the pages of a class have beyond a single report. */
export interface Additions {
  /** The address of the class overview. */
  overview?: string;
  styles?: string;
  comments?: JSX.Element;
  /** Gives what stands in a finding's card in place of its own explanation, if anything does. */
  explain?: (finding: Finding) => JSX.Element | undefined;
  source?: JSX.Element;
}

/** The page for one result, in whichever view it is. */
export function resultPage(
  view: View,
  { overview, styles = "", comments, explain, source }: Additions = {},
): string {
  const feedback = feedbackOf(view);
  const { title, author, staffWarning } = feedback;
  const body = (
    <>
      <header class="masthead">
        {overview && (
          <nav>
            <a href={overview}>Class overview</a>
            {view.files.length > 0 && <a href="#source">The code</a>}
          </nav>
        )}
        <h1>{title}</h1>
        {author && <p class="byline">{author}</p>}
        {staffWarning && <p class="alert">{staffWarning}</p>}
      </header>
      <main>
        <Summary view={view} feedback={feedback} />
        <div class="columns">
          <Advice {...feedback} comments={comments} explain={explain} />
          <Breakdown view={view} findings={feedback.findings} />
        </div>
        {source}
      </main>
    </>
  );
  return page({ title: feedback.heading, styles: RESULT_STYLES + styles, body });
}
