// The marking app's entry point. The build bundles it, and all that it imports, for the browser.
import { render, type JSX } from "preact";
import { messageOf } from "../../model/errors.js";
import { api } from "./api.js";
import { ClassView } from "./class-view.js";
import type { Props } from "./controls.js";
import { Dialogs } from "./dialogs.js";
import { Footer, Header } from "./header.js";
import { handleKey } from "./keys.js";
import { openStudent, rowInAddress, showView } from "./moves.js";
import { QueueList } from "./queue-list.js";
import { inOrder, keeperOf, needsAttention } from "./queue.js";
import { SidePanel } from "./side-panel.js";
import { loadSettings } from "./state.js";
import { Store } from "./store.js";
import { WorkArea } from "./work-area.js";

const POLL_MILLISECONDS = 1500;

function App({ store }: Props): JSX.Element {
  const { view, student, showsQueue } = store.state;
  return (
    <>
      <Header store={store} />
      {view === "student" && student ? (
        <div class="panels">
          {showsQueue && <QueueList store={store} />}
          <WorkArea store={store} student={student} />
          <SidePanel store={store} student={student} />
        </div>
      ) : (
        <ClassView store={store} />
      )}
      <Footer store={store} />
      <Dialogs store={store} />
    </>
  );
}

/** Opens what the address names, or else the first student who has something to do. */
async function followAddress(store: Store): Promise<void> {
  const { class: course, filter, hidesNames, student } = store.state;
  const queue = inOrder(course.rows, hidesNames).filter(keeperOf(filter, hidesNames));
  const first = queue.find(({ isUnmarked }) => isUnmarked) ?? queue.find(needsAttention) ?? queue[0];
  const row = rowInAddress(course) ?? student?.row ?? first ?? course.rows[0];
  if (row && location.hash !== "#class") return openStudent(store, row.student);
  if (row && !student) store.state.student = await api.student(row.student);
  showView(store, "class");
}

async function keepPolling(store: Store): Promise<void> {
  await store.poll();
  setTimeout(() => void keepPolling(store), POLL_MILLISECONDS);
}

async function start(root: HTMLElement): Promise<void> {
  const { class: course } = await api.snapshot();
  const state = {
    ...loadSettings(course),
    class: course,
    view: "student",
    criterion: course.criteria[0]?.id,
  } as const;
  const store = new Store(state, () => render(<App store={store} />, root));
  store.act(() => followAddress(store));
  addEventListener("popstate", store.on(followAddress));
  addEventListener("keydown", (event) => handleKey(store, event));
  addEventListener(
    "beforeunload",
    (event) => store.state.status?.kind === "saving" && event.preventDefault(),
  );
  await keepPolling(store);
}

const root = document.body.appendChild(Object.assign(document.createElement("div"), { id: "app" }));
start(root).catch((error: unknown) => render(<p class="outage">{messageOf(error)}</p>, root));
