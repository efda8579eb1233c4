import { BLOCK_STYLES } from "./blocks.js";

export const RESULT_STYLES: string = `${BLOCK_STYLES}
.summary { display: grid; gap: 0.5rem; margin-top: 1.25rem; padding: 1.25rem 1.5rem; }
.headline { color: var(--tone); font-size: clamp(1.6rem, 5vw, 2.4rem); font-weight: 700; line-height: 1.15; letter-spacing: -0.02em; font-variant-numeric: tabular-nums; }
.headline.partial { color: inherit; }
.summary progress.partial { --tone: var(--open); }
.rest { color: var(--quiet); }
.rest::first-letter { text-transform: uppercase; }
.first-step { margin-top: 0.35rem; font-weight: 600; }
.totals { margin-top: 0.5rem; }
.totals caption { color: var(--quiet); font-size: 0.85rem; text-align: left; }
.totals th, .totals td { padding: 0.3rem 0; border-top: 1px solid var(--line); font-weight: 400; vertical-align: baseline; }
.totals td { padding-left: 1rem; font-weight: 600; }

@media screen and (min-width: 62rem) {
  .columns { display: flex; gap: 1.75rem; }
  .advice { flex: 2; min-width: 0; }
  .advice:empty { display: none; }
  .breakdown { flex: 1; min-width: 0; }
}
.breakdown summary { font-size: 0.92rem; }
.files .list { padding: 0; list-style: none; font: 0.85rem/1.7 var(--mono); }

.finding { scroll-margin-top: 1rem; }
.finding + .finding { margin-top: 1rem; }
.finding:target { border-color: var(--open); }
.finding > header { display: flex; flex-wrap: wrap; gap: 0.2rem 0.65rem; align-items: baseline; }
.finding h3 { flex: 1 1 12rem; font-size: 1.08rem; }
.number { min-width: 1.55rem; border-radius: 1rem; background: var(--text); color: var(--card); font-size: 0.85rem; font-weight: 700; line-height: 1.55rem; text-align: center; }
.cost { color: var(--bad); font-size: 0.9rem; font-weight: 600; }
.entry { display: grid; grid-template-columns: auto minmax(0, 1fr); column-gap: 0.6rem; margin-top: 0.85rem; padding-top: 0.85rem; border-top: 1px solid var(--line); }
.entry h3, .entry h4 { font-weight: 600; }
.entry > .blocks { grid-column: 2; margin-top: 0.35rem; }
.folded { margin-top: 0.75rem; font-size: 0.92rem; }
.folded summary { color: var(--quiet); }
.folded > h4 { margin-top: 0.5rem; font-size: inherit; }

img { display: block; width: 100%; max-width: 26rem; border: 1px solid var(--line); border-radius: 6px; background: #ffffff; }

@media (max-width: 40rem) {
  .entry > .blocks { grid-column: 1 / -1; }
  .grid { letter-spacing: 0; }
}
@media print {
  .logs { max-height: none; }
  .entry, .blocks { display: block; }
  .blocks > * + * { margin-top: 0.6rem; }
  .entry > .mark { float: left; margin-right: 0.4rem; }
  .finding > header { break-after: avoid; }
  .breakdown .rows summary { padding-block: 0.2rem; }
}
`;
