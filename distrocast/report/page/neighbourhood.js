// A hub has thousands of neighbours, so each side draws a few at a time.
const NEIGHBOURS_PER_PAGE = 8;

function neighbourNode(id, top, isForBuilding) {
  const expected = packages.expected[id];
  return html(
    "li",
    { title: packages.name[id] },
    packageLink(id),
    isForBuilding && html("em", {}, "build or option"),
    expected != null &&
      html("span", { title: `Expected ${wordOf(id)}` }, decimal(expected), meter(expected / top)),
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

function neighbourSide(side, title, ids, top, isForBuilding) {
  const list = html("ul");
  const box = { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true };
  const drawing = svg("svg", box);
  const [pageKey, queryKey] = [`${side}-page`, side];
  const draw = (page) => {
    list.replaceChildren(...page.map((id) => neighbourNode(id, top, isForBuilding(id))));
    drawing.replaceChildren(...edges(page.length));
  };
  const pages = pager({
    key: pageKey,
    size: NEIGHBOURS_PER_PAGE,
    container: list,
    draw,
    ifEmpty: "No package matches.",
  });
  const redraw = () => {
    const [isNamed, exact] = [nameTest(setting(queryKey)), exactPackage(setting(queryKey))];
    pages.show(
      ids.filter((id) => id === exact || isNamed(id)).sort(comparison((id) => id !== exact, 1)),
    );
  };
  const oninput = ({ target }) => {
    changeAddress({ [queryKey]: target.value, [pageKey]: null });
    redraw();
  };
  const label = `Filter its ${side}`;
  const filter = html("input", {
    type: "search",
    value: setting(queryKey),
    placeholder: label,
    "aria-label": label,
    oninput,
  });
  const buildCount = ids.filter(isForBuilding).length;
  const isLong = ids.length > NEIGHBOURS_PER_PAGE;
  redraw();
  return html(
    "div",
    { class: `side ${side}` },
    html(
      "div",
      { class: "side-head" },
      html("h3", {}, `${title} ${whole(ids.length)}`),
      buildCount > 0 && small(`${whole(buildCount)} of them only to build, or for an option`),
      isLong && filter,
    ),
    html("div", { class: "fan" }, ids.length ? [list, drawing] : small("None seen")),
    isLong && pages.node,
  );
}

function neighbourhood(id) {
  const { dependents, dependencies, buildDependencies } = details().packages;
  const sides = [dependents[id], dependencies[id]];
  if (packages.reach[id] == null && !isKnown(sides)) return small("Its dependencies are unknown.");
  const top = Math.max(...sides.map(([one]) => packages.expected[one] ?? 0));
  return [
    neighbourSide("dependents", "Needed by", sides[0], top, (other) =>
      buildDependencies[other].includes(id),
    ),
    html("p", { class: "centre" }, packages.name[id]),
    neighbourSide("dependencies", "Needs", sides[1], top, (other) =>
      buildDependencies[id].includes(other),
    ),
  ];
}
