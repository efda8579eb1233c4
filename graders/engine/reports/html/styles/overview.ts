import { BLOCK_STYLES } from "./blocks.js";

export const OVERVIEW_STYLES: string = `${BLOCK_STYLES}
.graded { --tone: var(--good); --wash: var(--good-wash); }
.needs-review { --tone: var(--partial); --wash: var(--partial-wash); }
.grader-error { --tone: var(--bad); --wash: var(--bad-wash); }

.figures { display: flex; flex-wrap: wrap; gap: 0.65rem; margin: 0.9rem 0 0.7rem; }
.figures div { display: flex; flex: 1 1 6.5rem; flex-direction: column-reverse; justify-content: flex-end; padding: 0.65rem 1rem; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.figures dt { color: var(--quiet); font-size: 0.85rem; }
.figures dd { font-size: 1.65rem; font-weight: 700; line-height: 1.2; font-variant-numeric: tabular-nums; }

.count { flex: none; min-width: 1.9rem; padding: 0 0.5rem; border-radius: 1rem; background: var(--partial-wash); color: var(--partial); font-size: 0.9rem; font-weight: 700; text-align: center; }
.empty { padding: 0.8rem 1.25rem; }
.names { display: flex; flex-wrap: wrap; gap: 0.15rem 1.1rem; padding: 0; list-style: none; }
.reasons div { display: flex; flex-wrap: wrap; column-gap: 1rem; padding: 0.1rem 0; }
.reasons dt { flex: 0 1 15rem; }
.reasons dd { flex: 1 1 18rem; color: var(--quiet); }

#findings .blocks { margin-bottom: 0.75rem; }

.histogram { display: flex; gap: 3px; align-items: flex-end; padding: 0 0.75rem; list-style: none; }
.histogram li { flex: 1; min-width: 0; text-align: center; }
.histogram b { font-size: 0.85rem; white-space: nowrap; }
.histogram svg { display: block; width: 100%; border-radius: 4px 4px 0 0; background: var(--open); }
.histogram span { position: relative; display: block; padding-top: 0.2rem; color: var(--quiet); font-size: 0.8rem; white-space: nowrap; transform: translateX(-50%); }
.histogram li:last-child span::after { content: attr(data-to); position: absolute; left: 100%; width: 100%; }
.histogram + figcaption { margin: 0.5rem 0 0; }

.search { display: flex; flex-wrap: wrap; gap: 0.3rem 1rem; align-items: baseline; }
.search input { flex: 0 1 22rem; min-width: 0; padding: 0.45rem 0.75rem; border: 1px solid var(--faint); border-radius: 8px; background: var(--card); color: inherit; font: inherit; }
.card.scroller { max-height: min(38rem, 85vh); padding: 0; overflow: auto; scroll-padding-top: 3rem; overflow-wrap: normal; }
.scroller th { position: sticky; top: 0; padding: 0; background: var(--card); box-shadow: inset 0 -1px var(--line); }
.scroller button { width: 100%; }
.scroller button, .sorters button { padding: 0.6rem 1rem; border: 0; outline-offset: -3px; background: none; color: var(--quiet); font: inherit; font-size: 0.85rem; text-align: inherit; white-space: nowrap; cursor: pointer; }
.scroller button::after, .sorters button::after { content: " ↕" / ""; color: var(--faint); }
.scroller [aria-sort] button, .sorters [data-sort] { color: var(--text); }
.scroller [aria-sort="ascending"] button::after { content: " ↑" / ""; color: inherit; }
.scroller [aria-sort="descending"] button::after { content: " ↓" / ""; color: inherit; }
.sorters [data-sort="ascending"]::after { content: " ↑" / ", ascending"; color: inherit; }
.sorters [data-sort="descending"]::after { content: " ↓" / ", descending"; color: inherit; }
.scroller td { padding: 0.35rem 1rem; }
.scroller tbody tr + tr { border-top: 1px solid var(--line); }
.scroller tbody tr:hover { background: var(--code); }

#pass-rates progress { flex: none; width: clamp(3rem, 18vw, 14rem); }
#pass-rates .items { padding: 0 1.2rem 0 1rem; }
.sorters { display: flex; justify-content: space-between; padding: 0 1.2rem 0 0; border-bottom: 1px solid var(--line); }
.rate { width: 2.8rem; }
.passage { grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); }
.passage .source { border: 1px solid var(--line); border-radius: 6px; }

@media (max-width: 40rem) {
  .scroller { font-size: 0.9rem; }
  .scroller button, .scroller td { padding-inline: 0.5rem; }
  .histogram span { font-size: 0.7rem; }
}
@media print {
  .search, .sorters, .scroller button::after { display: none; }
  .card.scroller { max-height: none; overflow: visible; }
  .scroller th { position: static; }
  .scroller td, .rows summary { padding-block: 0.15rem; }
  :is(#attention, #findings, #same-failures) details::details-content { content-visibility: visible; }
}
`;
