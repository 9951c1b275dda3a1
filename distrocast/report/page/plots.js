// Positions are shares of a plot's box, so that it fits any width and its text keeps its size.
const across = (share) => `${(100 * share).toFixed(2)}%`;
const up = (share) => across(1 - share);

// An axis has a title, a function from a value to its share, ticks, and their format.
function plot(label, x, y, ...marks) {
  const xTick = (value) => [
    svg("line", {
      class: "grid",
      x1: across(x.share(value)),
      x2: across(x.share(value)),
      y2: "100%",
    }),
    svg("text", { x: across(x.share(value)), y: "100%", dy: 15, class: "middle" }, x.format(value)),
  ];
  const yTick = (value) => [
    svg("line", { class: "grid", y1: up(y.share(value)), y2: up(y.share(value)), x2: "100%" }),
    svg("text", { y: up(y.share(value)), dx: -6, dy: 4, class: "end" }, y.format(value)),
  ];
  return svg(
    "svg",
    { class: "plot", role: "img", "aria-label": label },
    x.ticks.map(xTick),
    y.ticks.map(yTick),
    svg("text", { x: "50%", y: "100%", dy: 31, class: "middle" }, x.title),
    svg("text", { dx: -40, dy: -12 }, y.title),
    marks,
  );
}

// The square root spreads out the many small values.
function rootAxis(title, highest, format) {
  const power = 10 ** Math.floor(Math.log10(highest || 1));
  const top = Math.ceil((highest || 1) / power) * power;
  return {
    title,
    format,
    share: (value) => Math.sqrt(value / top),
    ticks: [0, top / 10, top / 2, top],
  };
}

const plainTick = (value) => String(Number(value.toPrecision(3)));
const percentTick = (share) => `${plainTick(100 * share)}%`;

// Returns the function that marks the rows of the list, given best first.
function riskPlot(place) {
  const { reach, installs, risk } = packages;
  const ids = attentionIds.filter((id) => risk[id] != null && (reach[id] ?? installs[id]) != null);
  place.hidden = !ids.length;
  const users = (id) => reach[id] + installs[id];
  const most = ids.reduce((top, id) => Math.max(top, users(id)), 10);
  const x = {
    title: `Importance: ${isKnown(installs) ? "reach plus installs" : "packages that need it"}`,
    format: whole,
    share: (count) => Math.log1p(count) / Math.log1p(most),
    ticks: (most > 20_000 ? [0, 100, 10_000] : [0, 10, 100, 1000]).filter((count) => count <= most),
  };
  const y = riskIsNeglect
    ? rootAxis("Risk: chance of neglect", topRisk, percentTick)
    : rootAxis("Risk", topRisk, plainTick);
  const spots = new Map(ids.map((id) => [id, [x.share(users(id)), 1 - y.share(risk[id])]]));
  const layers = ["others", "matching", "leading"].map((kind) =>
    svg("path", { class: `dots ${kind}` }),
  );
  const ring = svg("circle", { class: "ring", r: 0 });
  const drawing = plot(
    "Risk against importance, for every package of the list",
    x,
    y,
    svg("svg", { viewBox: "0 0 400 200", preserveAspectRatio: "none" }, layers),
    ring,
  );
  const pointed = place.querySelector(".pointed");
  let matching = [];

  // One path of distinct dots is far quicker than an element for each package.
  function dots(some) {
    const dot = ([left, top]) => `M${Math.round(400 * left)} ${Math.round(200 * top)}h.01`;
    return [...new Set(some.map((id) => dot(spots.get(id))))].join("");
  }

  function point({ clientX, clientY }) {
    const box = drawing.getBoundingClientRect();
    const distance = (id) => {
      const [left, top] = spots.get(id);
      return Math.hypot(box.x + left * box.width - clientX, box.y + top * box.height - clientY);
    };
    if (!matching.length) return null;
    const id = matching.reduce((best, each) => (distance(each) < distance(best) ? each : best));
    const [left, top] = spots.get(id);
    filled(ring, { r: 6, cx: across(left), cy: across(top) }, []);
    fill(
      pointed,
      packageLink(id),
      `: No. ${whole(packages.attentionRank[id])}, reach ${whole(reach[id])}`,
    );
    return pointed.querySelector("a");
  }

  drawing.addEventListener("pointermove", point);
  drawing.addEventListener("click", (event) => point(event)?.click());
  place.querySelector("figcaption").before(drawing);
  return (rows) => {
    matching = rows.filter((id) => spots.has(id));
    const groups = [matching.length < ids.length ? ids : [], matching, matching.slice(0, 25)];
    layers.forEach((layer, level) => layer.setAttribute("d", dots(groups[level])));
  };
}

// Each figure holds bands of packages with a like forecast.
function drawOutcomePlots(section) {
  for (const place of section.querySelectorAll("figure[data-bands]:not(:has(svg))")) {
    const bands = JSON.parse(place.dataset.bands);
    const format = place.dataset.unit === "chance" ? percentTick : plainTick;
    const highest = Math.max(...bands.flatMap(({ predicted, observed }) => [predicted, observed]));
    const [x, y] = ["Forecast", "Outcome"].map((title) => rootAxis(title, highest, format));
    const dot = ({ predicted, observed, cases }) =>
      svg(
        "circle",
        {
          class: "band",
          cx: across(x.share(predicted)),
          cy: up(y.share(observed)),
          r: 2.5 + Math.log10(cases),
        },
        svg(
          "title",
          {},
          `${counted(cases, "case")}: forecast ${format(predicted)}, outcome ${format(observed)}`,
        ),
      );
    const diagonal = svg("line", { class: "ideal", y1: "100%", x2: "100%" });
    place.prepend(plot("Forecast against outcome", x, y, diagonal, bands.map(dot)));
  }
}
