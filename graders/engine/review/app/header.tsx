import type { JSX } from "preact";
import { count } from "../../model/wording.js";
import { Bar } from "../../reports/html/page.js";
import type { Outage } from "./api.js";
import { Button, type Props } from "./controls.js";
import { showView, toggleNames } from "./moves.js";
import { progressOf } from "./queue.js";

const OUTAGES: Record<Outage, string> = {
  gone: 'The server is gone, so nothing more can be saved. What was shown as saved is on disk. Run "shipshape review" again, and open the address that it prints.',
  restarted:
    "The server was started again, so this page can save nothing more. Open the new address that it printed.",
};

export function Header({ store }: Props): JSX.Element {
  const { class: course, filter, view, hidesNames, outage } = store.state;
  const { marked, total } = progressOf(
    course.rows.filter(({ marker }) => !filter.share || marker === filter.share),
  );
  return (
    <header class="top">
      <div class="bar">
        <h1>{course.title}</h1>
        {total > 0 && (
          <p class="progress">
            <Bar part={marked} whole={total} tone={marked === total ? "good" : "open"} />
            {`${marked} of ${total} marked${filter.share && ` in ${filter.share === course.marker ? "your" : `${filter.share}'s`} share`}`}
          </p>
        )}
        {course.conflicts.length > 0 && (
          <button type="button" class="tag bad" onClick={store.on(() => showView(store, "class"))}>
            {count(course.conflicts.length, "conflict")}
          </button>
        )}
        <span class="grow" />
        <Button
          shortcut="g"
          isPressed={view === "class"}
          onClick={store.on(() => showView(store, view === "class" ? "student" : "class"))}
        >
          Class
        </Button>
        <Button shortcut="h" isPressed={hidesNames} onClick={store.on(toggleNames)}>
          Hide names
        </Button>
        <Button shortcut="?" onClick={store.on(() => store.set({ dialog: "keys" }))}>
          Keys
        </Button>
      </div>
      {outage && (
        <p class="outage" role="alert">
          {OUTAGES[outage]}
        </p>
      )}
    </header>
  );
}

export function Footer({ store }: Props): JSX.Element {
  const {
    dialog,
    class: { marker },
  } = store.state;
  // An open dialog says for itself why it was not saved.
  const status = dialog ? undefined : store.state.status;
  return (
    <footer class={`bar ${status?.kind ?? ""}`}>
      <p id="status" class="grow" role="status">
        {status?.text}
      </p>
      <p class="quiet">{`Marking as ${marker}`}</p>
    </footer>
  );
}
