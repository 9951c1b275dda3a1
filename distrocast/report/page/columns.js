// The columns that a table of packages can have. Their keys are the command line's.
const figure = (key, title, value, cell, meaning, order = -1) => ({
  key,
  title,
  value,
  cell,
  meaning,
  order,
  kind: "number",
});
const words = (key, title, value, cell = (text) => text, meaning = null) => ({
  key,
  title,
  value,
  cell,
  meaning,
  kind: "words",
});
const of = (values) => (id) => values[id];
const phraseOf = (codes) => (id) => phrase(codes[id]);
const rankColumn = (ranks, meaning) => ({
  ...figure("rank", "Rank", of(ranks), whole, meaning, 1),
  kind: "rank",
});

const topRisk = packages.risk.reduce((top, risk) => Math.max(top, risk), 0);
const riskIsNeglect = packageIds.every(
  (id) => packages.risk[id] == null || packages.neglect[id] != null,
);
const riskText = riskIsNeglect ? percent : fraction;
const riskCell = (risk) => [riskText(risk), risk != null && meter(risk / topRisk)];
const helperNote = ([, relation, chance]) => `${phrase(relation)}, ${points(chance)}`;

function helperList(id) {
  if (packages.carriers[id] == null) return UNKNOWN;
  const item = (helper) =>
    html("span", { class: "helper" }, holderLink(helper[0]), ` (${helperNote(helper)})`);
  return packages.helpers[id]?.length
    ? joined(packages.helpers[id].map(item), " ")
    : small("No clear candidate");
}

function helperText(id) {
  if (packages.carriers[id] == null) return null;
  return packages.helpers[id]
    ?.map((helper) => `${phrase(helper[0])} (${helperNote(helper)})`)
    .join("; ");
}

const COLUMNS = {
  attentionRank: {
    ...rankColumn(
      packages.attentionRank,
      "its place by risk, weighted by reach and any installs. With unknown uploads it has none.",
    ),
    extras: { score: of(packages.score) },
  },
  bugRank: rankColumn(packages.bugRank),
  name: {
    key: "package",
    title: "Package",
    kind: "name",
    order: 1,
    value: of(packages.name),
    cell: (_, id) => [
      packageLink(id),
      small(
        joined(
          [
            phrase(packages.section[id]),
            packages.isOrphaned[id] ? "orphaned" : phrase(packages.maintainer[id]),
          ],
          " · ",
        ),
      ),
    ],
    extras: {
      maintainer: phraseOf(packages.maintainer),
      section: phraseOf(packages.section),
      component: phraseOf(packages.component),
    },
  },
  evidence: words(
    "reason",
    "Why",
    (id) => packages.evidence[id] && sentence(packages.evidence[id]),
  ),
  risk: figure(
    "risk",
    "Risk",
    (id) => (riskIsNeglect ? null : packages.risk[id]),
    riskCell,
    "from 0 to 1, for ranking; it is not a chance unless Neglect is known. The orange bar is its share of the highest.",
  ),
  neglect: figure(
    "neglect_probability",
    "Neglect",
    of(packages.neglect),
    riskIsNeglect ? riskCell : percent,
    `the chance that a bug is reported and waits over 90 days for an upload.${riskIsNeglect ? " The orange bar is its share of the highest." : ""}`,
  ),
  reach: {
    ...figure(
      "transitive_dependent_count",
      "Reach",
      of(packages.reach),
      (reach, id) => [whole(reach), small(directDependents(id))],
      "the packages that need it at run time, directly or not.",
    ),
    extras: { dependent_count: of(packages.dependents) },
  },
  installs: figure(
    "install_count",
    "Installs",
    of(packages.installs),
    whole,
    "the machines that report having it.",
  ),
  expected: {
    ...figure(
      word === "fixes" ? "expected_fixes" : "expected_bugs",
      `Expected ${word}`,
      of(packages.expected),
      (count, id) => [decimal(count), count != null && wordOf(id) !== word && small(wordOf(id))],
      word === "bugs"
        ? "reports in the six months."
        : "in the six months. Fixes are those that changelogs name, where no tracker is loaded.",
    ),
    extras: { bug_signal: phraseOf(packages.signal) },
  },
  noUpload: figure(
    "no_upload_probability",
    "No upload",
    of(packages.noUpload),
    percent,
    "the chance that it gets no upload in the six months.",
  ),
  orphan: figure(
    "orphan_probability",
    "Orphan",
    of(packages.orphan),
    (chance, id) => (packages.isOrphaned[id] ? "already" : percent(chance)),
    "the chance that it loses its maintainer within a year.",
  ),
  lastUpload: figure(
    "last_upload",
    `Last ${uploadNoun}`,
    of(packages.lastUpload),
    (day) => day ?? UNKNOWN,
    null,
    1,
  ),
  carriers: figure(
    "carrier_count",
    "People",
    of(packages.carriers),
    (count) => html("span", { class: count != null && count <= 1 ? "few" : null }, whole(count)),
    "those who worked on it in the last 30 months. Orange is one or none.",
    1,
  ),
  helpers: words(
    "helpers",
    "Ask",
    helperText,
    (_, id) => helperList(id),
    "who is likeliest to work on it, if anybody does. An outsider has not worked on it yet.",
  ),
  interval: {
    ...figure(
      null,
      "80% interval",
      interval,
      (span) => span ?? UNKNOWN,
      "the count should fall in it four times in five.",
      0,
    ),
    extras: { low: of(packages.low), high: of(packages.high) },
  },
  trend: {
    title: "Trend",
    kind: "trend",
    value: of(packages.trend),
    cell: (_, id) => sparkline(id),
    meaning:
      "up to ten earlier releases in grey, then the forecast in orange, each package on its own scale.",
  },
  previous: figure("previous_bug_count", "Last six months", of(packages.previous), whole),
  rise: figure(
    "rise",
    "Rise",
    of(packages.rise),
    (rise) => (rise > 0 ? `+${whole(rise)}` : whole(rise).replace("-", "−")),
    "the last six months less the six before.",
  ),
  reason: words(
    "reason",
    "Why",
    (id) => packages.reason[id] && sentence(packages.reason[id]),
    (_, id) => [
      sentence(packages.reason[id]?.slice(0, 1)),
      small(sentence(packages.reason[id]?.slice(1))),
    ],
  ),
};

const columnsNamed = (names) => names.split(" ").map((name) => COLUMNS[name]);
