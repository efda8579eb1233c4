import type { ComponentChildren, JSX } from "preact";
import type { Conflict, Decision, ListedDecision } from "../../model/decision.js";
import { Button, type Props } from "./controls.js";
import { describe } from "./describe.js";
import { canBeUndone } from "./marks.js";

const TIME = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
});
const STATE_WORDS: Record<ListedDecision["state"], string | undefined> = {
  stands: undefined,
  replaced: "replaced",
  undone: "undone",
  "in-conflict": "in conflict",
};

export function Undo({
  store,
  decision,
  children,
}: Props & { decision: string; children: ComponentChildren }): JSX.Element {
  return (
    <Button look="link" onClick={store.on(() => store.decide([{ kind: "undo", decision }]))}>
      {children}
    </Button>
  );
}

function bylineOf({ by, at }: Decision): string[] {
  const time = new Date(at);
  return Number.isNaN(time.getTime()) ? [by] : [by, TIME.format(time)];
}

/** `about` names whom it concerns, and `children` are the ways to undo it. */
export function DecisionRow(
  props: Props & { listed: ListedDecision; about?: ComponentChildren; children: ComponentChildren },
): JSX.Element {
  const { decision, state, stale } = props.listed;
  return (
    <li class={`decision ${state}`}>
      <div class="grow">
        <p>
          {props.about} <span class="what">{describe(decision, props.store.state.class)}</span>
        </p>
        <p class="quiet">
          {[...bylineOf(decision), STATE_WORDS[state]].filter(Boolean).join(" · ")}{" "}
          {stale && <span class="tag partial">the code has changed since</span>}
        </p>
      </div>
      {canBeUndone(props.listed) && props.children}
    </li>
  );
}

export function ConflictAlert({
  store,
  conflict: { decisions },
  children,
}: Props & { conflict: Conflict; children?: ComponentChildren }): JSX.Element {
  const keep = (kept: Decision): Promise<unknown> =>
    store.decide(decisions.filter((each) => each !== kept).map(({ id }) => ({ kind: "undo", decision: id })));
  return (
    <div class="note bad conflict">
      <p>
        <b>Conflict.</b> {children} These were decided without sight of each other. Keep one, or decide again.
      </p>
      {decisions.map((decision) => (
        <div class="decision">
          <div class="grow">
            <p>{describe(decision, store.state.class)}</p>
            <p class="quiet">{bylineOf(decision).join(" · ")}</p>
          </div>
          <Button label={`Keep ${decision.by}'s`} onClick={store.on(() => keep(decision))}>
            Keep
          </Button>
        </div>
      ))}
    </div>
  );
}
