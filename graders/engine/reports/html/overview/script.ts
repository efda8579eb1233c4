/** Sorts and searches the overview. Without it everything still shows, and the controls stay hidden. */
export const OVERVIEW_SCRIPT: string = String.raw`
const table = document.querySelector("#students table");
const search = document.querySelector("#search");
const shown = document.querySelector("#shown");
const sorters = document.querySelector(".sorters");
const body = table.tBodies[0];
const headers = [...table.tHead.rows[0].cells];
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...body.rows].map((row) => ({
  row,
  text: fold([...row.cells].map((cell) => cell.textContent).join(" ")),
}));
const { compare } = new Intl.Collator(undefined, { numeric: true });
const direction = (sign) => (sign > 0 ? "ascending" : "descending");

// The tab keeps the search and the sorts, for the return from a student's page. A browser may refuse to store them.
const choices = {};
try {
  Object.assign(choices, JSON.parse(sessionStorage.getItem(location.pathname)));
} catch {}
function remember(choice) {
  try {
    sessionStorage.setItem(location.pathname, JSON.stringify(Object.assign(choices, choice)));
  } catch {}
}

function filterStudents() {
  const words = fold(search.value).split(/\s+/);
  for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
  shown.textContent = rows.filter(({ row }) => !row.hidden).length + " of " + rows.length + " shown";
  remember({ search: search.value });
}

function sortStudents(title, sign) {
  const header = headers.find((each) => each.textContent === title);
  if (!header) return;
  for (const other of headers) other.removeAttribute("aria-sort");
  header.ariaSort = direction(sign);
  const isFigure = header.classList.contains("figure");
  const keyed = rows.map(({ row }) => {
    const cell = row.cells[header.cellIndex];
    return { row, key: isFigure ? cell.dataset.value : cell.textContent };
  });
  // Empty cells come last in both directions.
  keyed.sort((a, b) => !a.key - !b.key || sign * (isFigure ? a.key - b.key : compare(a.key, b.key)));
  body.replaceChildren();
  for (const { row } of keyed) body.append(row);
  remember({ students: [title, sign] });
}

function sortRates(key, sign) {
  for (const button of sorters.children) {
    if (button.value === key) button.dataset.sort = direction(sign);
    else delete button.dataset.sort;
  }
  for (const list of document.querySelectorAll("#rates, #rates .items")) {
    const sorted = [...list.querySelectorAll(":scope > [data-order]")].sort(
      ({ dataset: a }, { dataset: b }) => !a[key] - !b[key] || sign * (a[key] - b[key]) || a.order - b.order,
    );
    list.append(...sorted);
  }
  remember({ rates: [key, sign] });
}

search.parentElement.hidden = false;
search.addEventListener("input", filterStudents);
table.tHead.addEventListener("click", ({ target }) => {
  const header = target.closest("th");
  sortStudents(header.textContent, header.ariaSort === "ascending" ? -1 : 1);
});
if (sorters) sorters.hidden = false;
for (const button of sorters?.children ?? [])
  button.addEventListener("click", () => sortRates(button.value, button.dataset.sort === "ascending" ? -1 : 1));

if (choices.students) sortStudents(...choices.students);
if (choices.rates && sorters) sortRates(...choices.rates);
if (choices.search) {
  search.value = choices.search;
  filterStudents();
}
`;
