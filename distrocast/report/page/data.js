// A package is its index in every column. Repeated text, names included, is an index into `phrases`.
const { packages, phrases, binaries, people, plan } = JSON.parse(byId("lists-data").textContent);
const packageIds = [...packages.name.keys()];
const { word, day: presentDay, upload: uploadNoun } = document.body.dataset;

function once(make) {
  let value;
  return () => (value ??= make());
}

const details = once(() => JSON.parse(byId("details-data").textContent));
const phrase = (code) => phrases[code] ?? null;
const sentence = (codes) => capitalized((codes ?? []).map(phrase).join("; "));
const isKnown = (column) => column.some((value) => value != null && value.length !== 0);
const isPresent = (id) => phrase(packages.status[id]) === "present";
const isAsked = (id, code) => packages.helpers[id]?.some(([helper]) => helper === code);
const wordOf = (id) => ({ fixes: "fixes", reports: "bugs" })[phrase(packages.signal[id])] ?? word;

// Unknown values go last in either direction.
function comparison(valueOf, order) {
  return (one, other) => {
    const [a, b] = [valueOf(one), valueOf(other)];
    if (a == null || b == null) return (a == null) - (b == null);
    return order * ((a > b) - (a < b));
  };
}

const inOrderOf = (values, ids, order = 1) => ids.toSorted(comparison((id) => values[id], order));
const attentionIds = inOrderOf(
  packages.attentionRank,
  packageIds.filter((id) => packages.evidence[id]),
);

// Every person and team, by the code of their name. A maintainer who never signed counts as a team.
const holders = once(() => {
  const all = new Map();
  const add = (code, known) =>
    all.set(code, { code, name: phrase(code), maintained: [], current: [], alone: [], ...known });
  for (const [code, lastSeen, load] of people) add(code, { kind: "person", lastSeen, load });
  for (const id of inOrderOf(packages.attentionRank, packageIds.filter(isPresent))) {
    const maintainer = packages.maintainer[id];
    if (maintainer != null && !all.has(maintainer)) add(maintainer, { kind: "team" });
    all.get(maintainer)?.maintained.push(id);
    all.get(packages.alone[id])?.alone.push(id);
    for (const code of packages.current[id] ?? []) all.get(code)?.current.push(id);
  }
  return all;
});

const packageLink = (id) =>
  html("a", { href: hashOf("package", packages.name[id]) }, packages.name[id]);

function holderLink(code) {
  const holder = holders().get(code);
  return holder ? html("a", { href: hashOf(holder.kind, holder.name) }, holder.name) : phrase(code);
}

function interval(id) {
  return packages.low[id] == null ? null : `${whole(packages.low[id])}–${whole(packages.high[id])}`;
}

function directDependents(id) {
  return packages.dependents[id] ? `${whole(packages.dependents[id])} direct` : null;
}
