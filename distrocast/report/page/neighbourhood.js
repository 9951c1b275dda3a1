// A hub has thousands of neighbours, so each side draws a few at a time.
const NEIGHBOURS_PER_PAGE = 8;

function neighbourNode(id, top) {
  const expected = packages.expected[id];
  return html(
    "li",
    { title: packages.name[id] },
    packageLink(id),
    expected != null &&
      html("span", { title: `Expected ${word}` }, decimal(expected), meter(expected / top)),
  );
}

// One curve from each row of a side to the middle, in a box that is stretched to fit.
function edges(count) {
  const curve = (_, row) => {
    const y = (100 * (row + 0.5)) / count;
    return svg("path", { d: `M0 ${y} C50 ${y} 50 50 100 50` });
  };
  return Array.from({ length: count }, curve);
}

function neighbourSide(side, title, ids, top) {
  const list = html("ul");
  const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true };
  const drawing = svg("svg", box);
  const pages = pager(NEIGHBOURS_PER_PAGE, (page) => {
    list.replaceChildren(...page.map((id) => neighbourNode(id, top)));
    drawing.replaceChildren(...edges(page.length));
  });
  pages.show(ids);
  return html(
    "div",
    { class: `side ${side}` },
    html("h3", {}, title),
    html("div", { class: "fan" }, ids.length ? [list, drawing] : small("None")),
    ids.length > NEIGHBOURS_PER_PAGE && pages.node,
  );
}

function neighbourhood(id) {
  if (packages.reach[id] == null) return [small("Its dependencies are unknown.")];
  const dependents = details().packages.dependents[id];
  const dependencies = details().packages.dependencies[id];
  const top = Math.max(...[dependents, dependencies].map(([one]) => packages.expected[one] ?? 0));
  return [
    neighbourSide("dependents", `Needed by ${whole(dependents.length)}`, dependents, top),
    html("p", { class: "centre" }, packages.name[id]),
    neighbourSide("dependencies", `Needs ${whole(dependencies.length)}`, dependencies, top),
  ];
}
