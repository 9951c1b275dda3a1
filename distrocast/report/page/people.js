// The list of people and teams, and the page of each.
const HELD_COLUMNS = "attentionRank name evidence reach lastUpload carriers";
const held = ({ maintained, current }) =>
  inOrderOf(packages.attentionRank, [...new Set([...maintained, ...current])]);
const isThin = (id) => packages.carriers[id] != null && packages.carriers[id] <= 1;
const hasPeople = isKnown(packages.carriers);
const hasMaintainers = isKnown(packages.maintainer);

function kindOf({ kind, maintained }) {
  if (kind === "person") return "Person";
  return maintained.every((id) => packages.isOrphaned[id])
    ? "Every package under this name is orphaned"
    : "Team, or a maintainer with no upload on record";
}

const holderColumn = {
  key: "name",
  title: "Name",
  kind: "name",
  order: 1,
  value: ({ name }) => name,
  cell: (_, holder) => [holderLink(holder.code), holder.kind === "team" && small(kindOf(holder))],
  extras: { kind: ({ kind }) => kind },
};

function showPeople(section) {
  const count = (part) => (holder) =>
    hasPeople && holder.kind === "person" ? holder[part].length : null;
  const columns = [
    holderColumn,
    figure(
      "maintains",
      "Maintains",
      ({ maintained }) => (hasMaintainers ? maintained.length : null),
      whole,
      "packages that name them as maintainer.",
    ),
    figure(
      "works_on",
      "Works on",
      count("current"),
      whole,
      "packages that they worked on in the last year.",
    ),
    figure(
      "alone",
      "Alone on",
      count("alone"),
      whole,
      "packages that only they worked on in the last 30 months.",
    ),
    figure(
      "last_seen",
      "Last seen",
      ({ lastSeen }) => lastSeen,
      (day) => day ?? UNKNOWN,
      "their latest work on a loaded package.",
    ),
  ];
  const size = ({ maintained, current }) => Math.max(maintained.length, current.length);
  const matching = () => findHolders(setting("query")).sort(comparison(size, -1));
  const table = dataTable({
    name: "people",
    label: "People and teams",
    columns,
    all: [...holders().values()],
    ifEmpty: "No name matches.",
  });
  const oninput = ({ target }) => {
    changeAddress({ query: target.value, page: null });
    table.show(matching());
  };
  const input = html("input", {
    type: "search",
    value: setting("query"),
    oninput,
    "aria-keyshortcuts": "/",
  });
  fill(
    section.querySelector(".list"),
    html("label", { class: "lone" }, "Search", input),
    table.nodes,
  );
  table.show(matching());
}

function holding(name, title, meaning, all, columns = columnsNamed(HELD_COLUMNS)) {
  const heading = [
    html("h2", {}, `${title} (${whole(all.length)})`),
    html("p", { class: "lead" }, meaning),
  ];
  if (!all.length) return html("div", { id: `part-${name}` }, heading);
  const table = dataTable({ name, label: title, columns, all, size: 10, prefix: `${name}-` });
  table.show(all);
  return html("div", { id: `part-${name}` }, heading, table.nodes);
}

function couldTake({ code }) {
  const isOffer = ([candidate, role, relation, percent]) =>
    candidate === code &&
    phrase(role) === "could take over" &&
    phrase(relation) !== "maintainer" &&
    percent >= details().leastPercent;
  const offers = details().packages.people.map((candidates) => candidates.find(isOffer));
  const chances = offers.map((offer) => offer?.[3]);
  const ids = attentionIds.filter((id) => offers[id]);
  const columns = [
    ...columnsNamed("attentionRank name evidence"),
    figure(
      "chance_percent",
      "Chance",
      of(chances),
      points,
      "that they work on it, if anybody does.",
    ),
    words("developer_reason", "Why them", (id) => sentence(offers[id].slice(4))),
  ];
  const asked = comparison((id) => !isAsked(id, code), 1);
  const meaning =
    "Packages that they are not on and would suit, by need. First come those for which they are among the people to ask.";
  return holding("take", "Could take", meaning, ids.sort(asked), columns);
}

function personParts(holder) {
  const planned = plan
    .filter(({ person }) => person === holder.code)
    .map(({ id }) => packageLink(id));
  const tie = (id) =>
    [
      packages.maintainer[id] === holder.code && "maintainer",
      packages.current[id]?.includes(holder.code) && "there now",
    ]
      .filter(Boolean)
      .join(", ");
  const tieColumn = { ...words("relation", "As", tie), kind: "tie" };
  return [
    html("p", { class: "lead" }, `Last seen on a loaded package on ${holder.lastSeen}.`),
    planned.length > 0 &&
      html(
        "p",
        {},
        html("a", { href: "#plan" }, "The plan"),
        " asks them about ",
        joined(planned, ", "),
        ".",
      ),
    holding(
      "holds",
      "Holds",
      "Packages that they maintain, or worked on in the last year.",
      held(holder),
      [...columnsNamed(HELD_COLUMNS), tieColumn],
    ),
    hasPeople && [
      holding(
        "alone",
        "Rests on them alone",
        "Only they have worked on these in the last 30 months.",
        holder.alone,
      ),
      couldTake(holder),
    ],
  ];
}

function teamParts(team) {
  const own = new Set(team.maintained);
  const ownCount = ({ current }) => current.filter((id) => own.has(id)).length;
  const workers = [...holders().values()].filter(ownCount).sort(comparison(ownCount, -1));
  const workerColumns = [
    holderColumn,
    figure("packages", "Packages", ownCount, whole, "those of this team that they worked on."),
  ];
  const needed = new Set(team.maintained.flatMap((id) => details().packages.dependencies[id]));
  const isAdrift = (id) =>
    needed.has(id) && !own.has(id) && (packages.isOrphaned[id] || packages.carriers[id] === 0);
  return [
    html("p", { class: "lead" }, `${kindOf(team)}.`),
    holding("holds", "Holds", "Packages that name it as maintainer.", team.maintained),
    team.maintained.some((id) => packages.carriers[id] != null) && [
      holding(
        "alone",
        "Rests on one person or none",
        "Its packages that at most one person worked on in the last 30 months.",
        team.maintained.filter(isThin),
      ),
      holding(
        "workers",
        "Who works on them",
        "People who worked on its packages in the last year.",
        workers,
        workerColumns,
      ),
    ],
    needed.size > 0 &&
      holding(
        "take",
        "Could take",
        "Packages that its own need directly, and that are orphaned or had no person's upload in 30 months.",
        attentionIds.filter(isAdrift),
      ),
  ];
}

// Returns the name, if somebody has it.
function showHolder(section, name) {
  const all = [...holders().values()];
  const holder =
    all.find((each) => each.name === name) ??
    all.find((each) => folded(each.name) === folded(name ?? ""));
  const problem = html(
    "p",
    { class: "missing" },
    "This report has no page of that name. ",
    html("a", { href: hashOf("people", null, { query: name }) }, "Search the people and teams."),
  );
  section.querySelector("h1").textContent = holder?.name ?? "Not found";
  // One page at a time, as those of people and of teams use the same ids.
  for (const place of document.querySelectorAll(".holder")) fill(place);
  fill(
    section.querySelector(".holder"),
    holder ? (holder.kind === "team" ? teamParts : personParts)(holder) : problem,
  );
  return holder?.name;
}
