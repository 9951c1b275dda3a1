// The attention list, the list of bugs, the plan, and the filters of the first two.
const CHOICES = ["maintainer", "section", "component"];
const LEADING_COUNT = 3;
const filters = byId("filters");
const filterValues = () => Object.fromEntries(new FormData(filters));
let redrawList;

function searchNotes({ exact, named, isGuess, ids }, listed) {
  const query = setting("query").trim();
  const isBinary = exact != null && foldedNames()[exact] !== folded(query);
  const pages = named.slice(0, 3).map(({ code }) => holderLink(code));
  return [
    isGuess && ids.size > 0 && `Nothing is called ${query}, so near spellings are shown. `,
    isBinary && [`${query} is built from `, packageLink(exact), ". "],
    exact != null && !listed.includes(exact) && [packageLink(exact), " is not in this list. "],
    exact == null &&
      named.length > 0 &&
      named.length <= 3 && [
        "Shown are the packages that ",
        joined(pages, " or "),
        " maintains or worked on in the last year.",
      ],
  ];
}

// The rows that pass the address's filters, and what to say of the search.
function filtered(ids) {
  const chosen = CHOICES.filter(setting).map((field) => [
    packages[field],
    setting(field).toLowerCase(),
  ]);
  const rows = ids.filter((id) =>
    chosen.every(([codes, value]) => phrase(codes[id])?.toLowerCase() === value),
  );
  if (!setting("query").trim()) return { rows };
  const found = search(setting("query"));
  const exactFirst = comparison((id) => id !== found.exact, 1);
  return {
    rows: rows.filter((id) => found.ids.has(id)).sort(exactFirst),
    notes: searchNotes(found, ids),
  };
}

// Returns the function that shows the list in its section.
function rankingList(name, columns, all, onRows) {
  const table = once(() =>
    dataTable({
      name,
      label: capitalized(name),
      columns: columnsNamed(columns),
      all: all(),
      ifEmpty: "No package matches.",
    }),
  );
  return (section) => {
    const place = section.querySelector(".list");
    if (!place) return;
    const [remark, scope] = [
      html("p", { class: "footnote", role: "status" }),
      html("p", { class: "printed" }),
    ];
    fill(place, filters, remark, scope, table().nodes);
    fillFilters();
    redrawList = () => {
      const { rows, notes } = filtered(all());
      const chosen = ["query", ...CHOICES]
        .filter(setting)
        .map((field) => `${field} ${setting(field)}`);
      section.classList.toggle("filtered", chosen.length > 0);
      scope.textContent = [counted(rows.length, "package"), ...chosen].join(" · ");
      fill(remark, notes);
      table().show(rows);
      onRows?.(rows);
    };
    redrawList();
  };
}

const startOverview = once(() => {
  const item = (id) => html("li", {}, packageLink(id), small(sentence(packages.evidence[id])));
  const ranked = attentionIds.filter((id) => packages.attentionRank[id] != null);
  fill(byId("leading"), ranked.slice(0, LEADING_COUNT).map(item));
  return riskPlot(byId("risk-plot"));
});

const showAttention = rankingList(
  "attention",
  "attentionRank name evidence risk neglect reach installs expected noUpload orphan lastUpload carriers helpers",
  () => attentionIds,
  (rows) => startOverview()(inOrderOf(packages.attentionRank, rows)),
);

const showBugs = rankingList(
  "bugs",
  "bugRank name expected interval trend previous rise reason",
  once(() =>
    inOrderOf(
      packages.bugRank,
      packageIds.filter((id) => packages.bugRank[id] != null),
    ),
  ),
);

function showPlan(section) {
  if (!section.querySelector(".list")) return;
  const byPackage = new Map(plan.map((row) => [row.id, row]));
  const part = (key) => (id) => byPackage.get(id)[key];
  const personCell = (name, id) =>
    name ? [holderLink(part("person")(id)), small(part("relation")(id))] : "Left open";
  const columns = [
    ...columnsNamed("attentionRank name evidence"),
    {
      ...words("developer", "Ask", (id) => phrase(part("person")(id)) ?? "", personCell),
      order: 1,
      extras: { relation: part("relation") },
    },
    figure(
      "probability",
      "Chance",
      part("chance"),
      percent,
      "that they work on it, if anybody does.",
    ),
    figure(
      "package_count",
      "Load",
      part("load"),
      whole,
      "the packages that they worked on in the last year.",
    ),
    words("developer_reason", "Why them", part("reason"), (text) => capitalized(text ?? "")),
  ];
  const all = [...byPackage.keys()];
  const table = dataTable({ name: "plan", label: "Plan", columns, all });
  fill(section.querySelector(".list"), table.nodes);
  table.show(all);
}

function fillFilters() {
  filters.hidden = false;
  filters.elements.query.value = setting("query");
  for (const field of CHOICES) {
    const [select, value] = [filters.elements[field], setting(field).toLowerCase()];
    // An address may come from a report of other data. The box must not say All over no rows.
    if (![...select.options].some((option) => option.value === value))
      select.add(new Option(value, value));
    select.value = value;
    select.parentElement.hidden = select.length === 1;
  }
}

function startFilters() {
  const presentIds = packageIds.filter(isPresent);
  for (const field of CHOICES) {
    const names = [...new Set(presentIds.map((id) => packages[field][id]))]
      .map(phrase)
      .filter(Boolean);
    const labels = new Map(names.map((name) => [name.toLowerCase(), name]));
    for (const value of [...labels.keys()].sort()) {
      filters.elements[field].append(html("option", { value }, labels.get(value)));
    }
  }
  const apply = () => {
    changeAddress({ ...filterValues(), page: null });
    redrawList();
  };
  filters.addEventListener("input", apply);
  // The fields are cleared only after the event.
  filters.addEventListener("reset", () => setTimeout(apply));
  filters.addEventListener("submit", (event) => event.preventDefault());
}
