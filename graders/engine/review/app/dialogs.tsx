import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../model/errors.js";
import { visibleText } from "../../model/safe-text.js";
import { Button, type Props } from "./controls.js";
import { SHORTCUTS } from "./keys.js";
import { pane } from "./moves.js";
import type { Field, Form } from "./state.js";
import type { Store } from "./store.js";

const MOST_REASONS = 20;

function close(store: Store): void {
  // Closing it first gives the focus back to where it was, if that is still on the page.
  document.querySelector("dialog")?.close();
  store.set({ dialog: undefined });
  if (document.activeElement === document.body) pane()?.focus();
}

function Dialog({
  store,
  title,
  children,
}: Props & { title: string; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector("input")?.select();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby="dialog-title" onCancel={() => close(store)}>
      <h2 id="dialog-title">{title}</h2>
      {children}
    </dialog>
  );
}

function Control({ name, type, value, choices = [], isOptional }: Field): JSX.Element {
  const common = { id: `field-${name}`, name, required: !isOptional };
  if (type === "area") return <textarea {...common} rows={2} defaultValue={value} />;
  if (type === "zip") return <input {...common} type="file" accept=".zip" />;
  if (type === "folder") return <input {...common} type="file" {...{ webkitdirectory: true }} />;
  if (type !== "choice")
    return (
      <input
        {...common}
        defaultValue={value}
        autocomplete="off"
        list={name === "reason" ? "reasons" : undefined}
      />
    );
  return (
    <select {...common}>
      {choices.map((choice) => (
        <option value={choice.value}>{choice.label}</option>
      ))}
    </select>
  );
}

function FormDialog({ store, form }: Props & { form: Form }): JSX.Element {
  const [error, setError] = useState("");
  const isSaving = store.state.status?.kind === "saving";
  const onSubmit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    const values = Object.fromEntries(
      form.fields.map(({ name }) => [name, data.get(name)]).filter(([, value]) => typeof value === "string"),
    ) as Record<string, string>;
    const button = form.buttons[Number(event.submitter?.getAttribute("value") ?? 0)];
    store.act(async () => {
      // Enter may have been pressed twice.
      if (store.state.dialog !== form) return;
      await button?.submit(values, data).catch((thrown: unknown) => {
        setError(`Not saved. ${messageOf(thrown)}`);
        throw thrown;
      });
      store.set({
        reasons: [...new Set([values.reason ?? [], store.state.reasons].flat())].slice(0, MOST_REASONS),
      });
      close(store);
    });
  };
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLFormElement }): void => {
    // Enter saves from every field, and Shift+Enter begins a line.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    if (!(event.target instanceof Element) || !event.target.matches("textarea, select")) return;
    event.preventDefault();
    event.currentTarget.requestSubmit();
  };
  return (
    <Dialog store={store} title={form.title}>
      <form onSubmit={onSubmit} onKeyDown={onKeyDown}>
        {form.lead && <p class="words">{visibleText(form.lead)}</p>}
        {form.fields.map((field) => (
          <div class="field">
            <label for={`field-${field.name}`}>{field.label}</label> <span class="quiet">{field.hint}</span>
            <Control {...field} />
          </div>
        ))}
        <datalist id="reasons">
          {store.state.reasons.map((reason) => (
            <option value={reason} />
          ))}
        </datalist>
        {error && !isSaving && (
          <p class="note bad" role="alert">
            {error}
          </p>
        )}
        <p class="buttons">
          {form.buttons.map(({ label }, index) => (
            <button class={index === 0 ? "primary" : "plain"} value={index}>
              {isSaving && index === 0 ? "Saving…" : label}
            </button>
          ))}
          <Button shortcut="Esc" onClick={() => close(store)}>
            Cancel
          </Button>
        </p>
      </form>
    </Dialog>
  );
}

function KeysDialog({ store }: Props): JSX.Element {
  return (
    <Dialog store={store} title="Keys">
      <div class="keys">
        {Object.entries(SHORTCUTS).map(([title, shortcuts]) => (
          <section>
            <h3>{title}</h3>
            <dl>
              {shortcuts.map(({ shown, does }) => (
                <div>
                  <dt>{shown.split(" ").map((key) => (key === "…" ? key : <kbd>{key}</kbd>))}</dt>
                  <dd>{does}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <Button shortcut="Esc" onClick={() => close(store)}>
        Close
      </Button>
    </Dialog>
  );
}

export function Dialogs({ store }: Props): JSX.Element | null {
  const { dialog } = store.state;
  if (!dialog) return null;
  return dialog === "keys" ? <KeysDialog store={store} /> : <FormDialog store={store} form={dialog} />;
}
