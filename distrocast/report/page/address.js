// The address's fragment, #view/name?key=value, holds all that decides what a view shows.
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function readAddress() {
  const [, view, name, query] = location.hash.match(/^#(\w*)(?:\/([^?]*))?(?:\?(.*))?$/) ?? [];
  return { view, name: name ? decoded(name) : null, settings: new URLSearchParams(query) };
}

function hashOf(view, name, settings = {}) {
  const query = new URLSearchParams(Object.entries(settings).filter(([, value]) => value));
  return `#${view}${name ? `/${encodeURIComponent(name)}` : ""}${query.size ? `?${query}` : ""}`;
}

const setting = (key) => readAddress().settings.get(key) ?? "";

// Replaces the history's entry, so that Back leaves a view and does not undo each key.
function changeAddress(changes, { view, name } = readAddress()) {
  const settings = { ...Object.fromEntries(readAddress().settings), ...changes };
  history.replaceState(history.state, "", hashOf(view, name, settings));
}
