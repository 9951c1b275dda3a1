const ROLES = ["there now", "could take over", "not seen lately", "gone quiet"];
const SUGGESTION_COUNT = 8;
const finder = byId("finder");

function packageFacts(id) {
  const rank = (ranks) => (ranks[id] == null ? null : `No. ${whole(ranks[id])}`);
  const uploader = phrase(details().packages.lastUploader[id]);
  const span = interval(id);
  const known = (value, format) => (value == null ? null : format(value));
  const facts = [
    ["Attention", rank(packages.attentionRank), `score ${decimal(packages.score[id])}`],
    [`Expected ${word}`, known(packages.expected[id], decimal), span && `80% interval ${span}`],
    ["Dependents", known(packages.reach[id], whole), directDependents(id)],
    ["Chance of no upload", known(packages.noUpload[id], percent)],
    [lastUploadTitle, packages.lastUpload[id], uploader && `by ${uploader}`],
    ["Carriers", known(packages.carriers[id], whole), "in the last 30 months"],
  ];
  return facts
    .filter(([, value]) => value != null)
    .map(([title, value, note]) =>
      html("div", {}, html("dt", {}, title), html("dd", {}, value, small(note))),
    );
}

function aboutPackage(id) {
  const { version, release, status } = details().packages;
  const maintainer = phrase(packages.maintainer[id]);
  return [
    phrase(status[id]) !== "present" && capitalized(phrase(status[id])),
    release[id] && `${version[id] ?? "Listed"} in ${release[id]}`,
    phrase(packages.component[id]),
    phrase(packages.section[id]),
    maintainer && `maintained by ${maintainer}`,
  ].filter(Boolean).join(" · ");
}

function person([name, , , chance, load, ...clauses]) {
  const figure = chance == null ? UNKNOWN : `${chance || "<1"}%`;
  return html(
    "li",
    {},
    html("p", {}, html("strong", {}, phrase(name)), html("span", {}, figure)),
    small(sentence(clauses)),
    load > 0 && small(`Works on ${whole(load)} ${load === 1 ? "package" : "packages"} now`),
  );
}

function peopleByRole(id) {
  const people = details().packages.people[id];
  if (packages.carriers[id] == null) return [small("Its uploads are not loaded up to the present.")];
  const isShown = (role, place) => place < 2 || people.some(([, code]) => phrase(code) === role);
  return ROLES.filter(isShown).map((role) => {
    const shown = people.filter(([, code]) => phrase(code) === role);
    const [, , roleCount] = shown[0] ?? [];
    const moreCount = roleCount - shown.length;
    return html(
      "div",
      {},
      html("h3", {}, capitalized(role)),
      shown.length ? html("ul", {}, shown.map(person)) : small("None seen"),
      moreCount > 0 && small(`and ${whole(moreCount)} more`),
    );
  });
}

function similarPackages(text) {
  const query = text.trim().toLowerCase();
  return packageIds
    .filter((id) => packages.name[id].toLowerCase().includes(query))
    .sort((one, other) => packages.name[one].length - packages.name[other].length)
    .slice(0, SUGGESTION_COUNT);
}

function notFound(name) {
  if (name == null) return ["No packages are loaded."];
  const offer = (id, place) => [place ? ", " : " Try ", packageLink(id)];
  return [`There is no source package ${name}.`, ...similarPackages(name).flatMap(offer)];
}

function mostPressingPackage() {
  const firsts = [packages.attentionRank, packages.bugRank].map((ranks) => ranks.indexOf(1));
  const id = firsts.find((first) => first >= 0);
  return packages.name[id ?? [...packageIds].sort(comparison(packages.dependents, -1))[0]];
}

let shownPackage = mostPressingPackage();

function showPackage(section, name = shownPackage) {
  const id = packages.name.indexOf(name);
  section.querySelector("h1").textContent = id < 0 ? "Package" : name;
  byId("package-problem").hidden = id >= 0;
  byId("package-body").hidden = id < 0;
  if (id < 0) return byId("package-problem").replaceChildren(...notFound(name));
  shownPackage = name;
  finder.reset();
  byId("package-about").textContent = aboutPackage(id);
  byId("package-facts").replaceChildren(...packageFacts(id));
  byId("package-reason").textContent = sentence(packages.reason[id]);
  byId("package-people")?.replaceChildren(...peopleByRole(id));
  byId("package-neighbourhood")?.replaceChildren(...neighbourhood(id));
  const history = byId("package-history");
  history.replaceChildren(historyChart(id));
  history.scrollLeft = history.scrollWidth;
}

function startFinder() {
  const input = finder.elements.package;
  input.addEventListener("input", () => {
    const option = (id) => html("option", { value: packages.name[id] });
    input.list.replaceChildren(...similarPackages(input.value).map(option));
  });
  finder.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) location.hash = packageHash(input.value.trim());
  });
}
