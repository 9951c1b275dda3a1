function sparkline(id) {
  const [width, height, step] = [110, 28, 10];
  const counts = packages.trend[id] ?? [];
  const top = Math.max(1, ...counts, packages.expected[id]);
  const bar = (count, place, kind) => {
    const size = Math.max(1, (height * count) / top);
    const x = width - step * (counts.length + 1 - place);
    return svg("rect", { x, y: height - size, width: step - 2, height: size, class: kind });
  };
  const label = `Oldest first: ${counts.map((count) => count ?? "unknown").join(", ")}`;
  return svg(
    "svg",
    { class: "sparkline", width, height, role: "img" },
    svg("title", {}, label),
    counts.map((count, place) => count != null && bar(count, place, "observed")),
    bar(packages.expected[id], counts.length, "forecast"),
  );
}

function meter(share) {
  return html("span", { class: "meter", "--share": share || 0 });
}

// A table whose first row is drawn as bars, so that it reads aloud as well as it looks.
function historyChart(id) {
  const { packages: columns, releases, bugRelease } = details();
  const bugs = columns.bugs[id];
  if (!bugs) return small(`Neither its ${wordOf(id)} nor its uploads are known.`);
  const names = releases.slice(releases.indexOf(columns.firstRelease[id])).slice(0, bugs.length);
  const top = Math.max(1, ...bugs, packages.expected[id], packages.high[id]);

  function bar(count, place) {
    const isForecast = names[place] === bugRelease && packages.expected[id] != null;
    const value = isForecast ? packages.expected[id] : count;
    const high = isForecast ? packages.high[id] : null;
    const shares = { "--value": value / top, "--top": Math.max(value, high) / top };
    return html(
      "td",
      { class: isForecast ? "column forecast" : "column", ...shares },
      value != null && html("span", { class: "bar" }),
      high != null &&
        html("span", { class: "whisker", "--low": packages.low[id] / top, "--high": high / top }),
      html("span", { class: "value" }, isForecast ? `${decimal(value)} expected` : whole(value)),
    );
  }

  const figure = (count) => html("td", {}, whole(count));
  const row = (title, values, cell) =>
    html("tr", {}, html("th", { scope: "row" }, title), values.map(cell));
  const knownRow = (title, values) => isKnown(values) && row(title, values, figure);
  const hasBugs = isKnown([...bugs, packages.expected[id]]);
  const headings = names.map((name) => html("th", { scope: "col" }, name));
  return html(
    "table",
    { class: "history" },
    hasBugs && row(`${capitalized(wordOf(id))} after it`, bugs, bar),
    html("tr", { class: "axis" }, html("th", { scope: "row" }, "Release"), headings),
    knownRow("Uploads for it", columns.uploads[id]),
    knownRow("People", columns.developers[id]),
  );
}
