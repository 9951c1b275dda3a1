// The address's fragment names the view, so that links and the Back button work.
const sections = [...document.querySelectorAll("section")];

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function showView() {
  const [, view, name] = location.hash.match(/^#(\w+)(?:\/(.+))?$/) ?? [];
  const shown = sections.find((section) => section.dataset.view === view) ?? sections[0];
  for (const section of sections) section.hidden = section !== shown;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === `#${shown.dataset.view}` && "page");
  }
  // One form serves both lists, so that a filter holds from one to the other.
  const place = shown.querySelector(".filters-place");
  place?.append(filters);
  filters.hidden = !place;
  if (shown.dataset.view === "package") showPackage(shown, name && decoded(name));
  return shown;
}

// Going back to a list returns to the row that was left.
let followedLink = null;
addEventListener("click", ({ target }) => {
  followedLink = target.closest("nav a") ? null : (target.closest(".ranking a") ?? followedLink);
});

addEventListener("hashchange", () => {
  const shown = showView();
  if (shown.contains(followedLink)) return followedLink.focus();
  scrollTo(0, 0);
  shown.querySelector("h1").focus({ preventScroll: true });
});

addEventListener("keydown", (event) => {
  const search = document.querySelector("section:not([hidden]) input[type=search]");
  if (event.key !== "/" || !search || event.target.matches("input, select")) return;
  event.preventDefault();
  search.focus();
});

startLists();
startFinder();
showView();
