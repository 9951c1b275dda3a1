// Outside text enters the page only here, as text nodes and attribute values.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const byId = (id) => document.getElementById(id);
const UNKNOWN = "–";
const wholeFormat = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const whole = (value) => (value == null ? UNKNOWN : wholeFormat.format(value));
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const small = (...parts) => (parts.flat().some(Boolean) ? html("small", {}, parts) : null);
const joined = (parts, separator) =>
  parts.filter(Boolean).flatMap((part, place) => (place ? [separator, part] : [part]));
const fill = (node, ...children) => node?.replaceChildren(...html("div", {}, children).childNodes);

// A forecast is never quite zero, so a small one does not round to it.
function decimal(value) {
  if (value == null || value >= 1000) return whole(value);
  return value < 0.05 ? "<0.1" : (Math.round(10 * value + 1e-9) / 10).toFixed(1);
}

const points = (count) => (count == null ? UNKNOWN : `${count || "<1"}%`);
const percent = (share) => points(share == null ? null : Math.round(100 * share + 1e-9));

function fraction(value) {
  if (value == null) return UNKNOWN;
  return value < 0.0005 ? "<0.001" : value.toFixed(3);
}

function outLink(url, text) {
  return url ? html("a", { href: url, class: "out", rel: "noreferrer" }, text) : text;
}

// Tiles of [title, value, note]. One whose value is unknown is left out.
function facts(rows) {
  const tile = ([title, value, note]) =>
    html("div", {}, html("dt", {}, title), html("dd", {}, value, small(note)));
  return rows.filter(([, value]) => value != null && value !== UNKNOWN).map(tile);
}
