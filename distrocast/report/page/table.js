// A table that sorts, pages, prints and downloads. Each column has:
//   key, title  its name in the address and the CSV, and its heading
//   kind        its classes
//   value       a row's value. The column is left out if no row of `all` has one.
//   cell        what is shown, given the value and the row
//   order       the direction of its first sort, if it can be sorted by
//   meaning     its explanation, if it needs one
//   extras      further fields for the CSV
// Several tables in one view each need a `prefix` for their keys in the address.
function dataTable({ name, label, columns: offered, all, size = 25, prefix = "", ifEmpty }) {
  const isUsed = ({ value }, place) => !place || all.some((row) => value(row) != null);
  const columns = offered.filter(isUsed);
  const [sortKey, pageKey] = [`${prefix}sort`, `${prefix}page`];
  let [given, sorted] = [all, all];

  const cell = (row, { kind, title, value, cell }) =>
    html("td", { class: kind, "data-title": title }, cell(value(row), row));
  const line = (row) =>
    html(
      "tr",
      {},
      columns.map((column) => cell(row, column)),
    );
  const body = html("tbody");
  const draw = (rows) => body.replaceChildren(...rows.map(line));
  const pages = pager({ key: pageKey, size, container: body, draw, ifEmpty });
  const headings = columns.map((column) =>
    html(
      "th",
      { scope: "col", class: column.kind, title: column.meaning, "data-title": column.title },
      column.order ? html("button", { onclick: () => sortBy(column) }, column.title) : column.title,
    ),
  );

  // With no sort in the address, the rows stay as given.
  function chosenSort() {
    const [, sign, key] = setting(sortKey).match(/^(-?)(.*)/);
    const column = columns.find((each) => each.order && each.key === key);
    return column && { column, order: sign ? -1 : 1 };
  }

  const shownSort = () =>
    chosenSort() ?? (columns[0].key === "rank" && { column: columns[0], order: 1 });

  function sortBy(column) {
    const before = shownSort();
    const order = column === before.column ? -before.order : column.order;
    changeAddress({ [sortKey]: `${order < 0 ? "-" : ""}${column.key}`, [pageKey]: null });
    show(given);
  }

  function show(rows) {
    const [chosen, { column, order }] = [chosenSort(), shownSort()];
    given = rows;
    sorted = chosen ? rows.toSorted(comparison(column.value, order)) : rows;
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    headings[columns.indexOf(column)]?.setAttribute(
      "aria-sort",
      order > 0 ? "ascending" : "descending",
    );
    pages.show(sorted);
  }

  function download() {
    const fields = columns.map(({ key, value, extras }) => ({
      ...(key && { [key]: value }),
      ...extras,
    }));
    downloadCsv(name, Object.assign({}, ...fields, { as_of_date: () => presentDay }), sorted);
  }

  const term = ({ title, meaning }) =>
    meaning && html("li", {}, html("strong", {}, title), `: ${meaning}`);
  const table = html(
    "table",
    {
      class: "ranking",
      "aria-label": label,
      onprintstart: () => draw(sorted),
      onprintend: () => show(given),
    },
    html("thead", {}, html("tr", {}, headings)),
    body,
  );
  const tools = html(
    "div",
    { class: "tools" },
    html(
      "details",
      {},
      html("summary", {}, "What the columns mean"),
      html("ul", {}, columns.map(term), html("li", {}, "A dash means unknown, not zero.")),
    ),
    html("button", { type: "button", onclick: download }, "Download CSV"),
    html("button", { type: "button", onclick: () => print() }, "Print"),
  );
  return { nodes: [tools, table, pages.node], show };
}

// Paper gets every row, not one page of them.
for (const [moment, message] of [
  ["beforeprint", "printstart"],
  ["afterprint", "printend"],
]) {
  addEventListener(moment, () => {
    for (const table of document.querySelectorAll("section:not([hidden]) .ranking")) {
      table.dispatchEvent(new Event(message));
    }
  });
}
