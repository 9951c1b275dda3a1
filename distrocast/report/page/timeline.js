// A package's bugs above its uploads. Times are days before the present.
const DAY = 86_400_000;
const DAYS_AHEAD = 182;
const DAYS_KEPT = 3653;
const dayBefore = (days) =>
  new Date(Date.parse(presentDay) - days * DAY).toISOString().slice(0, 10);

function timeline(id) {
  const [uploadDays, bugMonths, uploadSpans, bugSpans] = [
    "uploadDays",
    "bugMonths",
    "uploadSpans",
    "bugSpans",
  ].map((name) => details().packages[name][id]);
  const ages = [...uploadDays, ...bugMonths.map(([days]) => days)];
  if (!ages.length) return null;
  const oldest = Math.min(Math.max(730, ...ages) + 30, DAYS_KEPT);
  const share = (days) => (oldest - Math.min(days, oldest)) / (oldest + DAYS_AHEAD);
  const box = (kind, [from, to], bottom, height, title) =>
    svg(
      "rect",
      {
        class: kind,
        x: across(share(from)),
        width: across(share(to) - share(from)),
        y: up(bottom + height),
        height: across(height),
      },
      title && svg("title", {}, title),
    );
  const [bugLane, uploadLane] = [
    [0.24, 0.76],
    [0, 0.18],
  ];
  const lane = (spans, place) => [
    box("unknown", [oldest, 0], ...place, "Not loaded"),
    spans.map((span) => box("known", span, ...place)),
  ];
  const monthly = packages.expected[id] == null ? null : packages.expected[id] / 6;
  const top = Math.max(1, Math.ceil(monthly), ...bugMonths.map(([, count]) => count));
  const bar = (kind, span, count, title) =>
    box(kind, span, bugLane[0], (bugLane[1] * count) / top, title);
  const month = ([days, count]) =>
    bar(
      "observed",
      [days, Math.max(0, days - 26)],
      count,
      `${dayBefore(days).slice(0, 7)}: ${whole(count)}`,
    );
  const upload = (days) =>
    svg(
      "line",
      {
        class: "upload",
        x1: across(share(days)),
        x2: across(share(days)),
        y1: up(uploadLane[1]),
        y2: "100%",
      },
      svg("title", {}, `${capitalized(uploadNoun)} on ${dayBefore(days)}`),
    );
  const step = oldest > 2200 ? 2 : 1;
  const years = Array.from({ length: 11 }, (_, back) => parseInt(presentDay) - step * back);
  const daysSince = (year) => (Date.parse(presentDay) - Date.UTC(year)) / DAY;
  const x = {
    ticks: years.filter((year) => daysSince(year) < oldest),
    share: (year) => share(daysSince(year)),
    format: String,
  };
  const y = {
    title: `${capitalized(wordOf(id))} a month`,
    ticks: [0, top],
    share: (count) => bugLane[0] + (bugLane[1] * count) / top,
    format: whole,
  };
  return plot(
    `${capitalized(wordOf(id))} and uploads since ${dayBefore(oldest)}`,
    x,
    y,
    lane(bugSpans, bugLane),
    lane(uploadSpans, uploadLane),
    bugMonths.map(month),
    monthly != null &&
      bar(
        "expected",
        [0, -DAYS_AHEAD],
        monthly,
        `${decimal(packages.expected[id])} expected in six months`,
      ),
    uploadDays.map(upload),
    svg("line", { class: "ideal", x1: across(share(0)), x2: across(share(0)), y2: "100%" }),
  );
}
