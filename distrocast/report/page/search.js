// Finds packages and people as the command line does: in any case, without accents, by a binary's
// name or a pattern, and failing those by a near spelling.
const SUGGESTION_COUNT = 8;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();
const foldedNames = once(() => packages.name.map(folded));
const binarySources = once(() => new Map(binaries.map(([name, id]) => [folded(name), id])));

function exactPackage(text) {
  const places = [packages.name.indexOf(text), foldedNames().indexOf(folded(text))];
  return places.find((id) => id >= 0) ?? binarySources().get(folded(text));
}

// Part of a name or, with * or ?, a pattern for all of it.
function nameTest(text) {
  const query = folded(text);
  if (!/[*?]/.test(query)) return (id) => foldedNames()[id].includes(query);
  const escaped = query.replace(/[\\^$.+()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(`^${escaped.replace(/\*+/g, ".*").replaceAll("?", ".")}$`);
  return (id) => pattern.test(foldedNames()[id]);
}

// Whether so few letters changed, added, dropped or swapped turn one text into the other.
function isNear(one, other, edits) {
  if (one === other) return true;
  if (!edits || Math.abs(one.length - other.length) > edits) return false;
  let start = 0;
  while (one[start] === other[start]) start++;
  const restIsNear = (a, b) => isNear(one.slice(start + a), other.slice(start + b), edits - 1);
  const isSwap = one[start] === other[start + 1] && one[start + 1] === other[start];
  return restIsNear(1, 1) || restIsNear(1, 0) || restIsNear(0, 1) || (isSwap && restIsNear(2, 2));
}

function nearPackages(text) {
  const query = folded(text);
  const within = (edits) => packageIds.filter((id) => isNear(query, foldedNames()[id], edits));
  const nearest = within(1);
  return nearest.length || query.length < 6 ? nearest : within(2);
}

function similarPackages(text) {
  const lengthOf = (id) => packages.name[id].length;
  const containing = packageIds.filter(nameTest(text)).sort(comparison(lengthOf, 1));
  const found = new Set([exactPackage(text), ...containing, ...nearPackages(text)]);
  return [...found].filter((id) => id != null).slice(0, SUGGESTION_COUNT);
}

// From the start of a word, or "at" would find every Matt.
function findHolders(text) {
  const spaced = (name) => ` ${folded(name).replace(/[^\p{L}\p{N}]+/gu, " ").trim()}`;
  const query = spaced(text);
  if (text.trim() && !query.trim()) return [];
  return [...holders().values()].filter(({ name }) => spaced(name).includes(query));
}

// The packages that a text names, and those that somebody of that name maintains or is on now.
function search(text) {
  const exact = exactPackage(text);
  const named = findHolders(text);
  const held = named.flatMap(({ maintained, current }) => [...maintained, ...current]);
  const found = [exact, ...packageIds.filter(nameTest(text)), ...held].filter((id) => id != null);
  const isGuess = !found.length && !named.length;
  return { exact, named, isGuess, ids: new Set(isGuess ? nearPackages(text) : found) };
}
