import type { JSX } from "preact";
import type { Overview } from "../../model/overview.js";
import { classFigures, statusWords } from "../class/figures.js";
import { page } from "./document.js";
import { Attention } from "./overview/attention.js";
import { CommonFindings } from "./overview/common-findings.js";
import { PassRates, SameFailures } from "./overview/pass-rates.js";
import { SandboxLayers } from "./overview/sandbox.js";
import { Histogram } from "./overview/scores.js";
import { OVERVIEW_SCRIPT } from "./overview/script.js";
import { SimilarWork } from "./overview/similar.js";
import { StudentTable } from "./overview/student-table.js";
import { Section } from "./page.js";
import { OVERVIEW_STYLES } from "./styles/overview.js";
import { SOURCE_STYLES } from "./styles/source.js";

function Figures({ tally, maxScore }: Overview): JSX.Element {
  const { students, statuses, averages } = classFigures(tally.students);
  const figures = [
    [students === 1 ? "student" : "students", students],
    ...statuses.map(({ status, students }) => [statusWords(status, students), students]),
    ...Object.entries(averages ?? {}).map(([name, points]) => [`${name}, of ${maxScore}`, points]),
  ];
  return (
    <dl class="figures">
      {figures.map(([label, value]) => (
        <div>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The class overview, for staff. Its links assume that staff pages are saved at `staffPagePath`. */
export function overviewPage(overview: Overview): string {
  const { title, tally } = overview;
  const sections = [
    { id: "attention", title: "Needs a look", content: <Attention {...overview} /> },
    { id: "findings", title: "Common findings", content: <CommonFindings tally={tally} /> },
    { id: "scores", title: "Scores", content: <Histogram {...overview} /> },
    { id: "students", title: "Students", content: <StudentTable students={tally.students} /> },
    { id: "pass-rates", title: "Pass rates", content: <PassRates tally={tally} /> },
    { id: "same-failures", title: "Same failures", content: <SameFailures tally={tally} /> },
    { id: "similar", title: "Similar submissions", content: <SimilarWork {...overview} /> },
  ];
  const body = (
    <>
      <header class="masthead">
        <h1>{title}</h1>
        <p class="byline">Class overview, for staff only</p>
        <SandboxLayers tally={tally} />
        <Figures {...overview} />
        <nav aria-label="Sections">
          {sections.map(({ id, title }) => (
            <a href={`#${id}`}>{title}</a>
          ))}
        </nav>
      </header>
      <main>
        {sections.map(({ id, title, content }) => (
          <Section id={id} title={title}>
            {content}
          </Section>
        ))}
      </main>
    </>
  );
  return page({
    title: `${title}: class overview`,
    styles: SOURCE_STYLES + OVERVIEW_STYLES,
    script: OVERVIEW_SCRIPT,
    body,
  });
}
