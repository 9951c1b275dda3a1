const ROLES = {
  "there now": "Worked on it in the last year",
  "could take over": "Worked on other packages in the last year",
  "not seen lately": "Not on a loaded package in the last year",
  "gone quiet": "Not seen on any package in the last year",
};
const PEOPLE_PER_ROLE = 5;
const finder = byId("finder");

function packageFacts(id) {
  const rank = packages.attentionRank[id];
  const uploader = details().packages.lastUploader[id];
  const span = interval(id);
  return facts([
    [
      "Attention",
      rank && `No. ${whole(rank)}`,
      `score ${fraction(packages.score[id])}: risk, weighted by importance`,
    ],
    ["Chance of neglect", percent(packages.neglect[id]), "a bug waits over 90 days"],
    [`Expected ${wordOf(id)}`, decimal(packages.expected[id]), span && `80% interval ${span}`],
    [
      "Reach",
      whole(packages.reach[id]),
      joined(["packages that need it", directDependents(id)], "; "),
    ],
    ["Installs", whole(packages.installs[id]), "machines report having it"],
    ["Chance of no upload", percent(packages.noUpload[id]), "in the six months"],
    ["Chance of orphaning", percent(packages.orphan[id]), "within a year"],
    [
      `Last ${uploadNoun}`,
      packages.lastUpload[id],
      uploader != null && ["by ", holderLink(uploader)],
    ],
    ["People", whole(packages.carriers[id]), "in the last 30 months"],
  ]);
}

function aboutPackage(id) {
  const { version, release, recipe } = details().packages;
  const maintainer = packages.maintainer[id];
  const parts = [
    !isPresent(id) && html("strong", {}, capitalized(phrase(packages.status[id]))),
    release[id] && `${version[id] ?? "Listed"} in ${release[id]}`,
    phrase(packages.component[id]),
    phrase(packages.section[id]),
    packages.isOrphaned[id]
      ? "orphaned"
      : maintainer != null && ["maintained by ", holderLink(maintainer)],
    recipe[id] && outLink(recipe[id], "Recipe"),
  ];
  return joined(parts, " · ");
}

function latestEvents(title, events) {
  const item = ([day, label, signer, linkStart, linkEnd]) =>
    html(
      "li",
      {},
      html("time", {}, day),
      " ",
      outLink(linkStart != null && phrase(linkStart) + linkEnd, label ?? capitalized(uploadNoun)),
      signer != null && [" by ", holderLink(signer)],
    );
  return (
    events.length > 0 && html("div", {}, html("h3", {}, title), html("ul", {}, events.map(item)))
  );
}

function person([code, , relation, chance, ...clauses]) {
  const load = holders().get(code)?.load;
  return html(
    "li",
    {},
    html("p", {}, html("strong", {}, holderLink(code)), html("span", {}, points(chance))),
    small(phrase(relation) === "maintainer" && "Its maintainer. ", sentence(clauses)),
    load > 0 && small(`Works on ${counted(load, "package")} now`),
  );
}

function roleGroup(id, role, all) {
  const key = role.replaceAll(" ", "-");
  const few = all.filter(([code], place) => place < PEOPLE_PER_ROLE || isAsked(id, code));
  const unnamed = role === "there now" ? details().packages.unnamed[id] : 0;
  const list = html("ul");
  const button = html("button", { type: "button", onclick: toggle });

  function draw() {
    fill(list, (setting(key) ? all : few).map(person));
    button.textContent = setting(key)
      ? "Show fewer"
      : `Show ${whole(all.length - few.length)} more`;
    button.setAttribute("aria-expanded", Boolean(setting(key)));
  }

  function toggle() {
    changeAddress({ [key]: !setting(key) && "all" });
    draw();
  }

  draw();
  return html(
    "div",
    {},
    html("h3", {}, capitalized(role), small(ROLES[role])),
    all.length ? list : !unnamed && small("None seen"),
    all.length > few.length && button,
    unnamed > 0 && small(`${whole(unnamed)} opted out of being named`),
  );
}

function peopleByRole(id) {
  if (!isPresent(id)) return small(`It is ${phrase(packages.status[id])}, so it has no forecast.`);
  if (packages.carriers[id] == null) return small("Its uploads are not loaded up to the present.");
  return Object.keys(ROLES).map((role, place) => {
    const all = details().packages.people[id].filter(([, code]) => phrase(code) === role);
    return (place < 2 || all.length > 0) && roleGroup(id, role, all);
  });
}

function notFound(name) {
  if (name == null) return "No packages are loaded.";
  const offers = joined(similarPackages(name).map(packageLink), ", ");
  return [`There is no package ${name}.`, offers.length > 0 && [" Try ", offers]];
}

function mostPressingPackage() {
  const ranked = [packages.attentionRank, packages.bugRank].find(isKnown);
  const ids = packageIds.toSorted(comparison(isPresent, -1));
  const [id] = ranked ? inOrderOf(ranked, ids) : inOrderOf(packages.dependents, ids, -1);
  return packages.name[id];
}

let shownPackage;

// Returns the source package's name, if there is one.
function showPackage(section, asked) {
  const name = asked ?? shownPackage ?? mostPressingPackage();
  const id = name == null ? null : exactPackage(name);
  section.querySelector("h1").textContent = packages.name[id] ?? "Package";
  byId("package-problem").hidden = id != null;
  byId("package-body").hidden = id == null;
  fill(byId("package-problem"), id == null && notFound(name));
  if (id == null) return null;
  shownPackage = packages.name[id];
  // So that Back returns to this package, whichever was shown last.
  changeAddress({}, { view: "package", name: shownPackage });
  finder.reset();
  const { latestBugs, latestUploads } = details().packages;
  const isBinary = folded(name) !== foldedNames()[id];
  fill(
    byId("package-about"),
    isBinary && `${name} is built from this source package · `,
    aboutPackage(id),
  );
  fill(byId("package-evidence"), sentence(packages.evidence[id]));
  fill(byId("package-facts"), packageFacts(id));
  fill(byId("package-reason"), sentence(packages.reason[id]));
  fill(byId("package-timeline"), timeline(id));
  fill(
    byId("package-events"),
    latestEvents(`Latest ${wordOf(id)}`, latestBugs[id]),
    latestEvents(`Latest ${uploadNoun}s`, latestUploads[id]),
  );
  fill(byId("package-ask"), packages.helpers[id]?.length > 0 && ["Ask: ", helperList(id)]);
  fill(byId("package-people"), peopleByRole(id));
  fill(byId("package-neighbourhood"), neighbourhood(id));
  const byRelease = byId("package-history");
  fill(byRelease, historyChart(id));
  byRelease.scrollLeft = byRelease.scrollWidth;
  return shownPackage;
}

function startFinder() {
  const input = finder.elements.package;
  input.addEventListener("input", () => {
    const option = (id) => html("option", { value: packages.name[id] });
    fill(input.list, similarPackages(input.value).map(option));
  });
  finder.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    const isPattern = /[*?]/.test(text) && exactPackage(text) == null;
    if (text)
      location.hash = isPattern
        ? hashOf("attention", null, { query: text })
        : hashOf("package", text);
  });
}
