/** What the marking app has beyond the static pages, whose colours and parts it shares. */
export const APP_STYLES: string = `
:root { font-size: 93.75%; }
body { max-width: none; padding: 0; }
#app { display: flex; flex-direction: column; height: 100vh; }
#app h1 { overflow: hidden; font-size: 1rem; letter-spacing: 0; white-space: nowrap; text-overflow: ellipsis; }
#app :is(aside, #log) ul { list-style: none; }
#app aside ul { padding: 0; }
#app aside .markdown :is(ul, ol) { padding-left: 1.2rem; list-style: revert; }
.faint { --tone: var(--faint); }

button, input, select, textarea { color: inherit; font: inherit; }
button { padding: 0; border: 0; background: none; text-align: left; cursor: pointer; }
input, select, textarea { display: block; width: 100%; padding: 0.3rem 0.5rem; border: 1px solid var(--faint); border-radius: 6px; outline-offset: -1px !important; background: var(--card); }
textarea { resize: vertical; }
::placeholder { color: var(--quiet); }
kbd { display: inline-block; min-width: 1.25rem; padding: 0 0.25rem; border: 1px solid var(--line); border-radius: 4px; background: var(--code); color: var(--quiet); font: 0.75rem/1.1rem var(--mono); text-align: center; white-space: nowrap; }
:is(.plain, .primary, .link) kbd { margin-left: 0.4rem; }
.plain, .primary { flex: none; padding: 0.2rem 0.6rem; border: 1px solid var(--line); border-radius: 6px; background: var(--card); font-size: 0.9rem; white-space: nowrap; }
.plain:hover { border-color: var(--faint); }
.plain[aria-pressed="true"] { border-color: var(--open); background: var(--open-wash); }
.primary { border-color: var(--open); background: var(--open); color: var(--card); font-weight: 600; }
.primary kbd { border-color: currentColor; background: none; color: inherit; font-weight: 400; }
.link { flex: none; color: var(--open); font-size: 0.87rem; }
.link:hover { text-decoration: underline; }
.buttons { display: flex; flex-wrap: wrap; gap: 0.35rem 0.6rem; align-items: baseline; margin-top: 0.4rem; }
.bar { display: flex; gap: 0.5rem; align-items: center; padding: 0.35rem 0.75rem; background: var(--card); }
.badge { margin-left: 0.35rem; padding: 0 0.4rem; border-radius: 1rem; background: var(--partial-wash); color: var(--partial); font-size: 0.75rem; font-weight: 700; }

.top { border-bottom: 1px solid var(--line); }
.progress { display: flex; flex: none; gap: 0.6rem; align-items: center; margin-left: 1rem; color: var(--quiet); font-size: 0.9rem; }
.progress progress { width: 7rem; }
.outage { padding: 0.5rem 0.75rem; background: var(--bad); color: var(--card); font-weight: 600; }
footer.bar { min-height: 1.7rem; padding-block: 0.1rem; border-top: 1px solid var(--line); font-size: 0.9rem; }
footer.saved #status { color: var(--good); }
footer.news { background: var(--open-wash); }
footer.failed { background: var(--bad-wash); color: var(--bad); font-weight: 600; }

.panels { display: flex; flex: 1; min-height: 0; }
#queue, #side, .work { display: flex; flex-direction: column; min-width: 0; background: var(--card); }
#queue { flex: 0 0 12.5rem; border-right: 1px solid var(--line); font-size: 0.9rem; }
.filters { display: grid; gap: 0.35rem; padding: 0.5rem 0.5rem 0; }
#queue > p { padding: 0.25rem 0.65rem; font-size: 0.8rem; }
#queue ul { flex: 1; overflow: auto; contain: strict; }
#queue li { height: 1.75rem; content-visibility: auto; }
#queue li button { display: flex; gap: 0.3rem; align-items: center; width: 100%; height: 100%; padding: 0 0.6rem 0 0.4rem; outline-offset: -2px; }
#queue li button:hover, .choice:hover { background: var(--code); }
#queue li [aria-current] { background: var(--open-wash) !important; box-shadow: inset 3px 0 var(--open); font-weight: 600; }
#queue li .grow { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
#queue .figure { color: var(--quiet); font-size: 0.8rem; }

.work { flex: 1; }
.tabs { flex: none; gap: 0; max-height: 6rem; overflow: auto; border-bottom: 1px solid var(--line); background: var(--page); }
.tabs button { padding: 0.35rem 0.6rem; outline-offset: -2px; color: var(--quiet); font-size: 0.85rem; }
.tabs button:last-child { margin-left: auto; }
.tabs [aria-current] { background: var(--card); box-shadow: inset 0 -2px var(--open); color: var(--text); }
.tools { padding-block: 0.25rem; border-bottom: 1px solid var(--line); }
.legend { padding: 0 0.4rem; border-right: 3px dotted var(--partial); background: var(--partial-wash); color: var(--partial); font-size: 0.8rem; }
#pane { flex: 1; overflow: auto; outline: none; contain: strict; scroll-padding-block: 3rem; }
#pane:focus-visible { border-top: 1px solid var(--open); margin-top: -1px; }
#pane:has(> .sheet) { background: var(--page); }
#pane .source div[data-line]::before { cursor: pointer; }
#pane .source div[data-line]:hover::before { content: "+ " attr(data-line); color: var(--open); white-space: pre; }
#pane .source [data-line][aria-current] { background: var(--open-wash); box-shadow: inset 3px 0 var(--open); }
.note details > summary { color: var(--quiet); font-size: 0.85rem; }
.note > .blocks { margin-block: 0.3rem; gap: 0.3rem; }
.editor > * + * { margin-top: 0.4rem; }
#offers { padding: 0; }
#offers li { display: flex; gap: 0.5rem; padding: 0.1rem 0.5rem; border-radius: 4px; cursor: pointer; }
#offers .grow { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
#offers li:hover { background: var(--card); }
#offers li[aria-selected="true"], #offers [aria-selected="true"] .quiet { background: var(--open); color: var(--card); }

.sheet { max-width: 58rem; margin: auto; padding: 0.25rem 1rem 2rem; }
.sheet h2 { margin: 1.25rem 0 0; font-size: 1.05rem; }
.sheet .conflict, .sheet .card > :is(p, pre) + :is(p, pre) { margin-top: 0.6rem; }
.sheet th, .sheet td { padding: 0.25rem 0.5rem; border-bottom: 1px solid var(--line); }
.sheet th.figure { color: var(--quiet); font-size: 0.85rem; font-weight: 400; white-space: normal; }
.failure { position: relative; }
.failure h4 { padding-right: 3rem; }
.failure > .link { position: absolute; top: 0.95rem; right: 0; }
.rows .overruled > summary { display: block; padding: 0.2rem 0.5rem; border-radius: 4px; background: var(--open-wash); }
.rows .overruled > summary::after { display: inline-block; }

#side { flex: 0 0 clamp(19rem, 28vw, 28rem); border-left: 1px solid var(--line); font-size: 0.92rem; }
#side > .bar { border-top: 1px solid var(--line); }
.who { display: flex; gap: 0.75rem; padding: 0.45rem 0.75rem; border-bottom: 1px solid var(--line); }
.who h2, #score { margin: 0; font-size: 1.15rem; font-weight: 700; line-height: 1.3; }
#side .quiet { font-size: 0.8rem; }
#side h3 { font-size: 0.95rem; }
.scrolls { flex: 1; overflow: auto; }
.scrolls > section { padding: 0.5rem 0.75rem; border-bottom: 1px solid var(--line); }
.scrolls > .note { margin: 0.4rem 0.5rem; }
.criterion[aria-current] { box-shadow: inset 3px 0 var(--open); }
.criterion > header, .criterion > ul > li, .total, .decision { display: flex; gap: 0.5rem; align-items: baseline; }
.criterion .buttons { gap: 0.2rem 0.8rem; margin-top: 0.2rem; }
.choice { display: flex; flex: 1; gap: 0.45rem; align-items: baseline; width: 100%; min-width: 0; margin-top: 2px; padding: 0.15rem 0.35rem; border-radius: 6px; line-height: 1.35; }
.choice > :is(b, .cost, .quiet) { flex: none; }
.choice kbd:empty::before { content: " "; white-space: pre; }
.choice[aria-pressed="true"] { background: var(--wash); }
.choice[aria-pressed="true"] kbd { border-color: var(--tone); background: var(--tone); color: var(--card); }
.choice[aria-pressed="true"] kbd:empty::before { content: "✓"; }
.total { font-size: 0.87rem; }
.decision { padding: 0.2rem 0; line-height: 1.35; }
.decision:is(.undone, .replaced) .what { color: var(--quiet); text-decoration: line-through; }

dialog { width: min(30rem, 92vw); margin: auto; padding: 1.1rem 1.25rem; border: 1px solid var(--line); border-radius: 10px; background: var(--card); color: inherit; box-shadow: 0 1rem 3rem rgb(0 0 0 / 0.3); }
dialog::backdrop { background: rgb(0 0 0 / 0.35); }
dialog h2 { margin: 0 0 0.5rem; font-size: 1.1rem; }
dialog form { display: grid; gap: 0.7rem; }
.field label { font-weight: 600; }
.field :is(input, select, textarea) { margin-top: 0.15rem; }
dialog:has(.keys) { width: min(52rem, 92vw); }
.keys { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 0.8rem 1.5rem; margin-bottom: 0.8rem; font-size: 0.92rem; }
.keys dl div { display: flex; padding: 0.1rem 0; }
.keys dt { display: flex; flex: 0 0 6.5rem; gap: 0.2rem; align-items: center; }

@media (max-width: 62rem) {
  #queue { flex-basis: 9rem; }
  .progress progress { display: none; }
}
@media (max-width: 48rem) {
  #app { height: auto; }
  .panels { flex-direction: column; }
  .top .bar { flex-wrap: wrap; }
  #queue, #side, #pane { flex: none; }
  #queue { height: 14rem; }
  #pane { height: 75vh; }
}
`;
