/** For the pieces of an explanation, on any page. */
export const BLOCK_STYLES: string = `
.blocks { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.6rem; margin-top: 0.65rem; }
.call { white-space: pre-wrap; }
.words { white-space: pre-wrap; }
.hint { padding: 0.45rem 0.8rem; border-radius: 6px; background: var(--open-wash); }
.hint b { margin-right: 0.3rem; color: var(--open); }
.caption { margin-top: 0.4rem; font-size: 0.92rem; }
.values { display: grid; gap: 2px; }
.values div { display: flex; gap: 0.5rem; align-items: baseline; padding: 0.3rem 0.8rem; border-radius: 6px; }
.values dt { flex: none; width: 4.6rem; font-size: 0.85rem; font-weight: 600; }
.values dd { min-width: 0; font: 0.85rem/1.5 var(--mono); font-variant-ligatures: none; white-space: break-spaces; }
.expected { background: var(--good-wash); }
.expected dt { color: var(--good); }
.actual { background: var(--bad-wash); }
.actual dt { color: var(--bad); }
.values :is(.missing, .extra, .changed, .order) { background: var(--partial-wash); }
.place > summary { color: var(--quiet); font-size: 0.85rem; }
.grid { line-height: 1.35; letter-spacing: 0.18em; }
.grid > ::before { width: 3.5ch; letter-spacing: 0; }
.grid i { color: var(--faint); font-style: normal; }
.grid .differs { background: var(--partial-wash); }
.grid .first { box-shadow: inset 3px 0 var(--bad); }
.grid mark { outline: 2px solid var(--bad); background: var(--bad-wash); color: var(--text); font-weight: 700; }
.logs { display: grid; max-height: 16rem; }
.logs > * { padding-left: 7ch; text-indent: -7ch; }
.logs > ::before { content: attr(data-stream); display: inline-block; width: 7ch; color: var(--quiet); text-indent: 0; }
.logs [data-stream="error"] { color: var(--bad); }
`;
