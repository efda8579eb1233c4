/** The colours, fonts and parts that both pages use. Printing always uses the light colours. */
export const BASE_STYLES: string = `
:root {
  color-scheme: light;
  --page: #f5f6f8; --card: #ffffff; --code: #f3f5f8; --line: #dde1e8;
  --text: #1a2230; --quiet: #586376; --faint: #7b8698;
  --open: #1d5bbf; --open-wash: #e9f0fc; --good: #16733f; --good-wash: #e4f5ea;
  --partial: #8a5700; --partial-wash: #fdf2d9; --bad: #b8261c; --bad-wash: #fdebe9;
  --mono: ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark;
    --page: #10141b; --card: #191f29; --code: #11161e; --line: #2e3746;
    --text: #e5e9f0; --quiet: #a0abbc; --faint: #76829a;
    --open: #86b4ff; --open-wash: #1b2a45; --good: #63d192; --good-wash: #16301f;
    --partial: #efbe5c; --partial-wash: #362b12; --bad: #ff948a; --bad-wash: #3d1e1d;
  }
}
.good { --tone: var(--good); --wash: var(--good-wash); }
.partial { --tone: var(--partial); --wash: var(--partial-wash); }
.bad { --tone: var(--bad); --wash: var(--bad-wash); }
.open { --tone: var(--open); --wash: var(--open-wash); }

* { box-sizing: border-box; margin: 0; }
[hidden] { display: none !important; }
body {
  max-width: 74rem; margin: auto; padding: 2.25rem clamp(0.75rem, 3vw, 2rem) 4rem;
  background: var(--page); color: var(--text); overflow-wrap: anywhere;
  font: 1rem/1.5 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Noto Sans", "Liberation Sans", sans-serif;
  -webkit-text-size-adjust: 100%;
}
h1 { font-size: clamp(1.5rem, 4vw, 2rem); line-height: 1.2; letter-spacing: -0.015em; }
h2 { margin: 2rem 0 0.65rem; font-size: 1.2rem; }
h3, h4 { font-size: 1rem; }
a { color: var(--open); text-underline-offset: 0.18em; }
:focus-visible { outline: 2px solid var(--open); outline-offset: 2px; }
nav { display: flex; flex-wrap: wrap; gap: 0.25rem 1.25rem; }
table { width: 100%; border-collapse: collapse; }
th { text-align: left; }
code, pre { font-family: var(--mono); font-size: 0.85rem; font-variant-ligatures: none; }
pre { padding: 0.6rem 0.8rem; border: 1px solid var(--line); border-radius: 6px; background: var(--code); overflow: auto; tab-size: 2; }
figure { min-width: 0; }
figcaption { margin-bottom: 0.2rem; color: var(--quiet); font-size: 0.85rem; }
figcaption code { color: var(--text); font-size: 0.95em; }

.masthead { display: grid; gap: 0.35rem; }
.byline { color: var(--quiet); font-size: 1.05rem; }
.quiet { color: var(--quiet); font-size: 0.9rem; }
.grow { flex: 1; min-width: 0; }
.figure { font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
.card { margin-top: 0.65rem; padding: 1rem 1.25rem; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.alert { margin-top: 0.65rem; padding: 0.55rem 0.9rem; border-left: 3px solid var(--partial); border-radius: 4px; background: var(--partial-wash); white-space: pre-wrap; }
.tag { padding: 0.1rem 0.55rem; border-radius: 1rem; background: var(--wash, var(--code)); color: var(--tone, var(--quiet)); font-size: 0.8rem; font-weight: 500; white-space: nowrap; }
.mark { flex: none; width: 1.1rem; color: var(--tone); font-weight: 700; text-align: center; }
.list { padding-left: 1.2rem; }
.items { padding: 0; list-style: none; font-size: 0.9rem; }
.items li { display: flex; gap: 0.6rem; align-items: baseline; padding: 0.15rem 0; }
.side-by-side { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(8rem, 100%), 1fr)); gap: 0.75rem; }

progress { appearance: none; display: block; width: 100%; height: 0.5rem; border: 0; border-radius: 1rem; background: var(--line); overflow: hidden; }
progress::-webkit-progress-bar { background: var(--line); }
progress::-webkit-progress-value { background: var(--tone); }
progress::-moz-progress-bar { background: var(--tone); }

summary { cursor: pointer; }
.rows { padding: 0; }
.rows > details + details { border-top: 1px solid var(--line); }
.rows summary { display: flex; gap: 0.6rem; align-items: baseline; padding: 0.55rem 1rem; outline-offset: -2px; border-radius: 9px; list-style: none; }
.rows summary::-webkit-details-marker { display: none; }
.rows summary:hover { background: var(--code); }
.rows summary::after { content: ""; flex: none; width: 0.4rem; height: 0.4rem; margin-left: 0.2rem; border: solid var(--faint); border-width: 0 2px 2px 0; transform: translateY(-0.12rem) rotate(-45deg); }
.rows [open] > summary::after { transform: translateY(-0.2rem) rotate(45deg); }
.rows details > :not(summary) { margin: 0 1rem 0.7rem; }

.listing { padding: 0.4rem 0; display: grid; align-content: start; }
.listing > * { padding: 0 0.8rem 0 6ch; color: inherit; text-indent: -6ch; }
.listing > ::before { content: attr(data-line); display: inline-block; width: 4.5ch; margin-right: 1.5ch; color: var(--quiet); text-align: right; text-indent: 0; }
.listing > mark { background: var(--partial-wash); box-shadow: inset 3px 0 var(--partial); font-weight: 600; }

@media (max-width: 40rem) {
  body { padding-top: 1.25rem; }
  .card:not(.rows) { padding: 0.8rem; }
  code, pre { font-size: 0.78rem; }
}
@media print {
  :root { --page: #ffffff; font-size: 10pt; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  body { max-width: none; padding: 0; }
  nav, .rows summary::after { display: none; }
  a { color: inherit; text-decoration: none; }
  pre { white-space: pre-wrap; }
  h2, h3, h4, summary, figcaption { break-after: avoid; }
  figure, tr, li, summary, .side-by-side { break-inside: avoid; }
}
`;
