// Shows the view that the address names. Each function may return a name for the tab's title.
const VIEWS = {
  attention: showAttention,
  bugs: showBugs,
  plan: showPlan,
  package: showPackage,
  people: showPeople,
  person: showHolder,
  team: showHolder,
  backtest: drawOutcomePlots,
};
const sections = [...document.querySelectorAll("section")];
const reportTitle = document.title;
const shownSection = () => sections.find((section) => !section.hidden);
const shownLinks = () => [...shownSection().querySelectorAll("a")];

function showView() {
  const { view, name } = readAddress();
  const shown = sections.find((section) => section.dataset.view === view) ?? sections[0];
  const { title, tab = shown.dataset.view } = shown.dataset;
  if (shown.dataset.view !== view) changeAddress({}, { view: shown.dataset.view });
  for (const section of sections) section.hidden = section !== shown;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === `#${tab}` && "page");
  }
  const subject = VIEWS[shown.dataset.view]?.(shown, name);
  document.title = [subject, title, reportTitle].filter(Boolean).join(" · ");
}

// The history's entry keeps where a view was left, for Back to return to.
function rememberPlace(link) {
  history.replaceState({ top: scrollY, link: shownLinks().indexOf(link) }, "");
}

function restorePlace() {
  const { top = 0, link } = history.state ?? {};
  (shownLinks()[link] ?? shownSection().querySelector("h1")).focus({ preventScroll: true });
  scrollTo(0, top);
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  rememberPlace(link);
  // A filter holds from one list to the other.
  if (link.matches("[data-keeps-filters]")) {
    event.preventDefault();
    location.hash = hashOf(link.hash.slice(1), null, filterValues());
  }
});

addEventListener("hashchange", () => {
  showView();
  restorePlace();
});

addEventListener("keydown", (event) => {
  const search = shownSection().querySelector("input[type=search]");
  if (event.key !== "/" || !search || event.target.matches("input, select")) return;
  event.preventDefault();
  search.focus();
});

// A phone shows no scroll bar, so a table that is cut off says so.
const overflowWatch = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    target.nextElementSibling.hidden = target.scrollWidth <= target.clientWidth + 1;
  }
});
for (const box of document.querySelectorAll(".scroll:has(+ .cue)")) overflowWatch.observe(box);

startFilters();
startFinder();
showView();
if (shownSection().matches(".filtered") || setting("page")) filters.scrollIntoView();
