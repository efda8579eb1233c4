import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Markdown } from "../../reports/html/source/markdown.js";
import { Button, type Props } from "./controls.js";
import { saveComment, setDraft } from "./marks.js";
import { matcherOf } from "./queue.js";
import type { Draft } from "./state.js";

const MOST_OFFERED = 5;
const HAS_MARKUP = /[`*_[~]|^\s*(-|>|\d+\.) /m;

export function CommentEditor({ store, draft }: Props & { draft: Draft }): JSX.Element {
  const { text } = draft;
  const area = useRef<HTMLTextAreaElement>(null);
  const [chosen, choose] = useState(-1);
  const matches = matcherOf(text);
  const offers = store.state.class.comments
    .filter((each) => each.text !== text && matches(each.text))
    .slice(0, MOST_OFFERED);
  useLayoutEffect(() => {
    area.current?.focus();
    area.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, []);

  const write = (written: string): void => {
    choose(-1);
    setDraft(store, { ...draft, text: written });
    area.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const offer = offers[chosen]?.text;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Escape") setDraft(store, undefined);
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
      store.act(() => saveComment(store, offer ?? text));
    else if (event.key === "Enter" && offer !== undefined) write(offer);
    else if (step && offers.length > 0 && !text.includes("\n"))
      choose((now) => Math.max(-1, Math.min(offers.length - 1, now + step)));
    else return;
    event.preventDefault();
  };
  return (
    <div class="note open editor">
      <textarea
        ref={area}
        aria-label={`Comment on line ${draft.line}`}
        aria-controls="offers"
        aria-activedescendant={chosen < 0 ? undefined : `offer-${chosen}`}
        placeholder={`A comment for the student, in Markdown.${offers.length > 0 ? " ↓ chooses an earlier one." : ""}`}
        rows={Math.max(2, text.split("\n").length)}
        value={text}
        onInput={({ currentTarget }) => write(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {offers.length > 0 && (
        <ul id="offers" role="listbox" aria-label="Earlier comments">
          {offers.map((offer, index) => (
            <li
              id={`offer-${index}`}
              role="option"
              aria-selected={index === chosen}
              onClick={() => write(offer.text)}
            >
              <span class="grow">{offer.text}</span>
              <span class="quiet">{`${offer.uses}×`}</span>
            </li>
          ))}
        </ul>
      )}
      {HAS_MARKUP.test(text) && <Markdown text={text} />}
      <p class="buttons">
        <Button look="primary" shortcut="Control+Enter" onClick={store.on(() => saveComment(store, text))}>
          Save
        </Button>
        <Button shortcut="Esc" onClick={() => setDraft(store, undefined)}>
          Cancel
        </Button>
      </p>
    </div>
  );
}
