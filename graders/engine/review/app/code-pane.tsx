import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { count } from "../../model/wording.js";
import type { Block } from "../../reports/feedback/blocks.js";
import { Blocks } from "../../reports/html/blocks.js";
import { Entries } from "../../reports/html/findings.js";
import { Note, notesByLine } from "../../reports/html/source/notes.js";
import { Source } from "../../reports/html/source/source.js";
import type { LineNote } from "../../reports/source/line-notes.js";
import type { ShownFile } from "../../reports/source/shown-file.js";
import type { StudentState } from "../protocol.js";
import { CommentEditor } from "./comment-editor.js";
import { Button, type Props } from "./controls.js";
import { askFindingOverruling } from "./forms.js";
import { hiddenNames, withoutNamesInComments } from "./hide-name.js";
import { beginComment, editComment, removeComment } from "./marks.js";
import { draftOf } from "./state.js";

type StudentProps = Props & { student: StudentState };

function FindingNote({
  store,
  student,
  note,
}: StudentProps & { note: Extract<LineNote, { kind: "finding" }> }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const finding = student.findings.find(({ index }) => index === note.index);
  // The note stands at its line, so that line is not quoted again.
  const isNew = (block: Block): boolean =>
    block.kind !== "source" || block.location.file !== note.file || block.location.line !== note.line;
  const entries = note.items
    .flatMap((id) => student.failures[id] ?? [])
    .map((entry) => ({ ...entry, blocks: entry.blocks.filter(isNew) }));
  if (!note.isLikeliest || !finding) return <Note note={note} />;
  const controls = (
    <Button look="link" onClick={store.on(() => askFindingOverruling(store, finding))}>
      Overrule
    </Button>
  );
  return (
    <Note note={note} controls={controls}>
      <Blocks
        blocks={finding.blocks.filter(({ kind }) => kind !== "source" && kind !== "hint" && kind !== "text")}
      />
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>{`${count(entries.length, "check")} not passed`}</summary>
        {isOpen && <Entries entries={entries} level="h4" />}
      </details>
    </Note>
  );
}

function NoteWithControls({ store, student, note }: StudentProps & { note: LineNote }): JSX.Element {
  if (note.kind === "finding") return <FindingNote store={store} student={student} note={note} />;
  if (note.kind !== "comment") return <Note note={note} />;

  const controls = (
    <>
      <Button look="link" onClick={store.on(() => editComment(store, note.comment))}>
        Edit
      </Button>
      <Button look="link" onClick={store.on(() => removeComment(store, note.comment.id))}>
        Remove
      </Button>
    </>
  );
  return <Note note={note} controls={controls} />;
}

export function CodePane({ store, student, file }: StudentProps & { file: ShownFile }): JSX.Element {
  const { line, foldsTemplate, hidesNames } = store.state;
  const text = useMemo(
    () => withoutNamesInComments(file.text, hiddenNames(store.state)),
    [file.text, hidesNames],
  );
  const draft = draftOf(store.state);
  const shown = student.notes.filter((note) => note.kind !== "comment" || note.comment.id !== draft?.edits);
  const notes: Map<number, ComponentChildren[]> = notesByLine(shown, file.path, (note) => (
    <NoteWithControls store={store} student={student} note={note} />
  ));
  if (draft?.file === file.path)
    notes.set(draft.line, [
      ...(notes.get(draft.line) ?? []),
      <CommentEditor key={draft.edits ?? "new"} store={store} draft={draft} />,
    ]);

  const onClick = ({ target, clientX }: MouseEvent): void => {
    const row =
      target instanceof Element && !target.closest(".notes")
        ? target.closest<HTMLElement>("[data-line]")
        : null;
    if (!row || getSelection()?.isCollapsed === false) return;
    const isOnNumber =
      clientX < row.getBoundingClientRect().left + parseFloat(getComputedStyle(row, "::before").width);
    store.act(() => {
      const clicked = Number(row.dataset.line);
      store.set({ line: clicked === line && !isOnNumber ? undefined : clicked });
      if (isOnNumber) beginComment(store);
    });
  };
  return (
    <div onClick={onClick}>
      <Source file={{ ...file, text }} notes={notes} foldsTemplate={foldsTemplate} selected={line} />
    </div>
  );
}
