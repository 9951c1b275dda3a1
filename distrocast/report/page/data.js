// A package is its index in every column. Repeated text is an index into `phrases`.
const { packages, phrases } = JSON.parse(byId("lists-data").textContent);
const packageIds = [...packages.name.keys()];
const word = document.body.dataset.word;
const lastUploadTitle = `Last ${document.body.dataset.upload}`;

let parsedDetails;
const details = () => (parsedDetails ??= JSON.parse(byId("details-data").textContent));

const phrase = (code) => phrases[code] ?? null;
const sentence = (codes) => capitalized((codes ?? []).map(phrase).join("; "));
const isKnown = (column) => column.some((value) => value != null && value.length !== 0);

const packageHash = (name) => `#package/${encodeURIComponent(name)}`;
const packageLink = (id) => html("a", { href: packageHash(packages.name[id]) }, packages.name[id]);

function interval(id) {
  return packages.low[id] == null ? null : `${whole(packages.low[id])}–${whole(packages.high[id])}`;
}

function directDependents(id) {
  return packages.dependents[id] ? `${whole(packages.dependents[id])} direct` : null;
}
