/** A student's code, with the notes between its lines. */
export const SOURCE_STYLES: string = `
:root { --keyword: #9a1f9e; --string: #0b6b3a; --number: #a34a00; --type: #0a6583; --call: #2447b8; }
@media screen and (prefers-color-scheme: dark) {
  :root { --keyword: #d9a2f5; --string: #8fd9a8; --number: #f5b57a; --type: #74d3e8; --call: #96bcff; }
}
.t-keyword { color: var(--keyword); }
.t-string { color: var(--string); }
.t-number { color: var(--number); }
.t-type { color: var(--type); }
.t-call { color: var(--call); }
.t-comment { color: var(--quiet); font-style: italic; }

.source { padding: 0.3rem 0; background: var(--card); }
.source :is(div, mark)[data-line] {
  display: block; position: relative; min-height: 1.5em; padding: 0 0.8rem 0 13ch; color: inherit; text-indent: -6ch;
  font: 0.82rem/1.5 var(--mono); font-variant-ligatures: none; white-space: pre-wrap; tab-size: 2;
}
.source :is(div, mark)[data-line]::before { content: attr(data-line); position: absolute; inset: 0 auto 0 0; width: 5.8ch; padding-right: 0.8ch; box-sizing: border-box; color: var(--quiet); text-align: right; text-indent: 0; }
.source .given { background: var(--code); }
.source mark[data-line] { background: var(--partial-wash); }
.source .uncovered[data-line]::before { border-right: 3px dotted var(--partial); background: var(--partial-wash); color: var(--partial); }
.source details.fold > summary { display: list-item; padding: 0.05rem 0 0.05rem 2rem; border-radius: 0; outline-offset: -2px; background: var(--code); color: var(--quiet); font-size: 0.78rem; list-style: disclosure-closed inside; }
.source details.fold[open] > summary { list-style-type: disclosure-open; }
.source details.fold > summary::after { display: none; }
.source details.fold > :not(summary) { margin: 0; }

.notes { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.3rem; margin: 0.3rem 0.8rem 0.4rem min(3.4rem, 5vw); }
.note { padding: 0.4rem 0.75rem; border-left: 3px solid var(--tone); border-radius: 4px; background: var(--wash); font-size: 0.9rem; }
.note.faint { --tone: var(--faint); --wash: var(--code); color: var(--quiet); }
.note-row { display: flex; flex-wrap: wrap; gap: 0.2rem 0.6rem; align-items: baseline; }
.note-row > .grow { flex-basis: 14rem; }
.deducted { display: grid; grid-template-columns: 3rem minmax(0, 1fr); align-items: baseline; margin-top: 0.3rem; }
.note .blocks, .note .entry { font-size: 0.95em; }
.note :is(.expected, .actual, .hint) { background: var(--card); }
.markdown > * + * { margin-top: 0.4rem; }
.markdown :is(ul, ol) { padding-left: 1.4rem; }
.markdown :not(pre) > code { padding: 0.05em 0.3em; border-radius: 4px; background: color-mix(in srgb, var(--faint) 18%, transparent); font-size: 0.9em; }
.markdown blockquote { padding-left: 0.75rem; border-left: 2px solid var(--faint); color: var(--quiet); }
.markdown :is(th, td) { padding: 0.15rem 0.5rem; border: 1px solid var(--line); }

.card.card.file { padding: 0; overflow: hidden; }
.file > summary, .file > figcaption { margin: 0; padding: 0.5rem 1rem; outline-offset: -2px; }
.file > .source { border-top: 1px solid var(--line); }
.file > .source + .source { border-top-style: dashed; }
`;
