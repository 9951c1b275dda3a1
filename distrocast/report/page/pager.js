// Calls `draw` with one page of items at a time. The address holds the page's number under `key`.
function pager({ key, size, container, draw, ifEmpty }) {
  let items = [];
  const pageCount = () => Math.max(1, Math.ceil(items.length / size));
  const current = () => Math.min(Math.max(1, parseInt(setting(key)) || 1), pageCount());
  const isPage = (number) => number >= 1 && number <= pageCount();
  const status = html("span", { role: "status" });
  const steps = [-1, 1];
  const buttons = steps.map((step) =>
    html("button", { type: "button", onclick: () => turn(step) }, step < 0 ? "Previous" : "Next"),
  );

  function turn(step) {
    const number = current() + step;
    if (!isPage(number)) return;
    changeAddress({ [key]: number > 1 && number });
    show(items);
    container.querySelector("a")?.focus({ preventScroll: true });
    container.firstElementChild.scrollIntoView({ block: "nearest" });
  }

  function show(newItems) {
    items = newItems;
    const start = (current() - 1) * size;
    const page = items.slice(start, start + size);
    status.textContent = page.length
      ? `${whole(start + 1)}–${whole(start + page.length)} of ${whole(items.length)}`
      : ifEmpty;
    buttons.forEach((button, place) => {
      button.hidden = pageCount() === 1;
      button.setAttribute("aria-disabled", !isPage(current() + steps[place]));
    });
    draw(page);
  }

  return { node: html("div", { class: "pager" }, status, buttons), show };
}
