// Outside text enters the page only here, as text nodes and attribute values.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child != null && child !== false));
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
const decimal = (value) => (value == null || value >= 100 ? whole(value) : value.toFixed(1));
const percent = (share) => (share == null ? UNKNOWN : `${Math.round(100 * share)}%`);
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const small = (text) => text && html("small", {}, text);

// Calls `draw` with one page of items at a time.
function pager(pageSize, draw) {
  let items = [];
  let start = 0;
  const isPage = (place) => place >= 0 && place < items.length;
  const status = html("span", { role: "status" });
  const steps = [-pageSize, pageSize];
  const buttons = steps.map((step) =>
    html("button", { type: "button", onclick: () => turn(step) }, step < 0 ? "Previous" : "Next"),
  );
  const node = html("div", { class: "pager" }, status, buttons);

  function turn(step) {
    if (!isPage(start + step)) return;
    start += step;
    refresh();
    node.dispatchEvent(new Event("turn"));
  }

  function refresh() {
    const page = items.slice(start, start + pageSize);
    status.textContent = page.length
      ? `${whole(start + 1)}–${whole(start + page.length)} of ${whole(items.length)}`
      : "No package matches.";
    buttons.forEach((button, place) => {
      button.hidden = items.length <= pageSize;
      // Not `disabled`, which would drop the keyboard's focus on the last page.
      button.setAttribute("aria-disabled", !isPage(start + steps[place]));
    });
    draw(page);
  }

  function show(newItems) {
    [items, start] = [newItems, 0];
    refresh();
  }

  return { node, show };
}
