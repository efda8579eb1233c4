import type { JSX } from "preact";
import { visibleText } from "../../model/safe-text.js";
import type { StudentState } from "../protocol.js";
import { ChecksPane } from "./checks-pane.js";
import { CodePane } from "./code-pane.js";
import { Button, type Props } from "./controls.js";
import { beginComment } from "./marks.js";
import { showTab } from "./moves.js";
import { CHECKS, openTab } from "./state.js";

function Tab({
  store,
  tab,
  label,
  notes,
}: Props & { tab: string; label: string; notes: number }): JSX.Element {
  return (
    <button
      type="button"
      title={tab === CHECKS ? undefined : tab}
      aria-current={tab === openTab(store.state) || undefined}
      onClick={store.on(() => showTab(store, tab))}
    >
      {visibleText(label)}
      {notes > 0 && <span class="badge">{notes}</span>}
    </button>
  );
}

/** A file's name alone, unless another file has it too. */
function labelOf(path: string, paths: readonly string[]): string {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return paths.filter((each) => `/${each}`.endsWith(`/${name}`)).length > 1 ? path : name;
}

/** The student's files and checks, one at a time. */
export function WorkArea({ store, student }: Props & { student: StudentState }): JSX.Element {
  const { foldsTemplate, line } = store.state;
  const tab = openTab(store.state);
  const paths = student.files.map(({ path }) => path);
  const file = student.files.find(({ path }) => path === tab);
  return (
    <main class="work">
      <nav class="tabs" aria-label="Files">
        {paths.map((path) => (
          <Tab
            store={store}
            tab={path}
            label={labelOf(path, paths)}
            notes={
              student.notes.filter(
                (note) => note.file === path && (note.kind !== "finding" || note.isLikeliest),
              ).length
            }
          />
        ))}
        <Tab store={store} tab={CHECKS} label="Checks" notes={student.findings.length} />
      </nav>
      {file && (
        <div class="bar tools">
          <code>{visibleText(file.path)}</code>
          <span class="quiet grow">
            {file.uncoveredLines.length > 0 && (
              <span class="legend">{`${file.uncoveredLines.length} not covered`}</span>
            )}
            {line !== undefined && store.state.criterion && ` A deduction goes at line ${line}.`}
          </span>
          {file.templateLines.length > 0 && (
            <Button
              shortcut="t"
              isPressed={foldsTemplate}
              onClick={store.on(() => store.set({ foldsTemplate: !foldsTemplate }))}
            >
              Fold template
            </Button>
          )}
          <Button shortcut="c" onClick={store.on(beginComment)}>
            Comment
          </Button>
        </div>
      )}
      <div
        id="pane"
        key={`${student.row.student}\n${tab}`}
        role="region"
        aria-label={file?.path ?? "Checks"}
        tabIndex={0}
      >
        {file ? (
          <CodePane store={store} student={student} file={file} />
        ) : (
          <ChecksPane store={store} student={student} />
        )}
      </div>
    </main>
  );
}
