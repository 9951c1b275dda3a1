const ROWS_PER_PAGE = 25;
const FILTER_FIELDS = ["maintainer", "section", "component"];
const filters = byId("filters");

// A column shows only if some package has a value. `order` is that of its first sort.
function column(title, key, kind, order, cell) {
  return { title, values: packages[key], kind, order, cell: (id) => cell(packages[key][id], id) };
}

const rankColumn = (key) => column("Rank", key, "rank", 1, whole);
const nameColumn = column("Package", "name", "name", 1, (_, id) => [
  packageLink(id),
  small([packages.section[id], packages.maintainer[id]].map(phrase).filter(Boolean).join(" · ")),
]);
const topScore = packages.score.reduce((top, score) => Math.max(top, score), 0);

const COLUMNS = {
  attention: [
    rankColumn("attentionRank"),
    nameColumn,
    column("Score", "score", "number score", -1, (score) => [
      decimal(score),
      meter(score / topScore),
    ]),
    column(`Expected ${word}`, "attentionBugs", "number", -1, decimal),
    column("Dependents", "reach", "number", -1, (reach, id) => [
      whole(reach),
      small(directDependents(id)),
    ]),
    column("Chance of no upload", "noUpload", "number", -1, percent),
    column(lastUploadTitle, "lastUpload", "number", 1, (day) => day ?? UNKNOWN),
    column("Carriers", "carriers", "number", 1, (count) =>
      html("span", { class: count != null && count <= 1 ? "few" : null }, whole(count)),
    ),
    column("Who could help", "helpers", "words", 0, (codes) =>
      codes.length ? codes.map(phrase).join(", ") : small("None found"),
    ),
  ],
  bugs: [
    rankColumn("bugRank"),
    nameColumn,
    column(`Expected ${word}`, "expected", "number score", -1, decimal),
    column("80% interval", "low", "number", 0, (_, id) => interval(id) ?? UNKNOWN),
    column("Trend", "trend", "trend", 0, (_, id) => sparkline(id)),
    column("Last six months", "previous", "number", -1, whole),
    column("Rise", "rise", "number", -1, (rise) => (rise > 0 ? `+${whole(rise)}` : whole(rise).replace("-", "−"))),
    column("Why", "reason", "words", 0, (codes) => [
      sentence(codes?.slice(0, 1)),
      small(sentence(codes?.slice(1))),
    ]),
  ],
};

// Archives spell one team's name with different capitals.
const folded = (code) => phrase(code)?.toLowerCase();

function filterTest() {
  const query = filters.elements.query.value.trim().toLowerCase();
  const isFound = (text) => text.toLowerCase().includes(query);
  const foundPhrases = query ? phrases.map(isFound) : [];
  const choices = FILTER_FIELDS.map((field) => [packages[field], filters.elements[field].value]);
  return (id) =>
    choices.every(([codes, chosen]) => !chosen || folded(codes[id]) === chosen) &&
    (isFound(packages.name[id]) ||
      foundPhrases[packages.maintainer[id]] ||
      packages.helpers[id]?.some((code) => foundPhrases[code]));
}

// Unknown values go last in either direction.
function comparison(values, order) {
  return (one, other) => {
    const [a, b] = [values[one], values[other]];
    if (a == null || b == null) return (a == null) - (b == null);
    return order * ((a > b) - (a < b));
  };
}

// Returns the function that redraws the table.
function rankingList(table, allColumns) {
  const columns = allColumns.filter(({ values }) => isKnown(values));
  const ranks = columns[0].values;
  const ranked = packageIds.filter((id) => ranks[id] != null).sort(comparison(ranks, 1));
  let sorted = { column: columns[0], order: 1 };

  const cell = (id, { kind, title, cell }) =>
    html("td", { class: kind, "data-title": title }, cell(id));
  const row = (id) => html("tr", {}, columns.map((column) => cell(id, column)));
  const pages = pager(ROWS_PER_PAGE, (ids) => table.tBodies[0].replaceChildren(...ids.map(row)));
  const headings = columns.map((column) =>
    html(
      "th",
      { scope: "col", class: column.kind },
      column.order ? html("button", { onclick: () => sortBy(column) }, column.title) : column.title,
    ),
  );
  table.tHead.append(html("tr", {}, headings));
  table.after(pages.node);
  pages.node.addEventListener("turn", () => table.scrollIntoView());

  function sortBy(column) {
    sorted = { column, order: column === sorted.column ? -sorted.order : column.order };
    redraw();
  }

  function redraw() {
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    const direction = sorted.order > 0 ? "ascending" : "descending";
    headings[columns.indexOf(sorted.column)].setAttribute("aria-sort", direction);
    pages.show(ranked.filter(filterTest()).sort(comparison(sorted.column.values, sorted.order)));
  }

  return redraw;
}

function startLists() {
  for (const field of FILTER_FIELDS) {
    const codes = [...new Set(packages[field])].filter(phrase);
    const labels = new Map(codes.map((code) => [folded(code), phrase(code)]));
    const select = filters.elements[field];
    for (const value of [...labels.keys()].sort()) {
      select.append(html("option", { value }, labels.get(value)));
    }
    select.parentElement.hidden = !labels.size;
  }
  const redraws = [...document.querySelectorAll(".ranking")].map((table) =>
    rankingList(table, COLUMNS[table.closest("section").dataset.view]),
  );
  const redraw = () => redraws.forEach((redrawOne) => redrawOne());
  filters.addEventListener("input", redraw);
  // The fields are cleared only after the event.
  filters.addEventListener("reset", () => setTimeout(redraw));
  filters.addEventListener("submit", (event) => event.preventDefault());
  redraw();
}
