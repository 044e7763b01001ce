// Shows HTML from the server, and reports which [data-pick] button was pressed.
export default function ({ data, parentElement, setTriggerValue }) {
  const view = parentElement.querySelector(".tl-view");
  view.onclick = (event) => {
    const button = event.target.closest("[data-pick]");
    if (button) setTriggerValue("pick", button.dataset.pick);
  };
  if (view.shown === data.html) return;

  // Keyboard focus and sideways scrolling survive a redraw.
  const all = (selector) => [...view.querySelectorAll(selector)];
  const focused = view.contains(document.activeElement) && document.activeElement.dataset.pick;
  const scrolled = all(".tl-scroll").map((part) => part.scrollLeft);
  view.innerHTML = view.shown = data.html;
  all(".tl-scroll").forEach((part, i) => scrolled[i] && (part.scrollLeft = scrolled[i]));
  all("[data-pick]").find((button) => button.dataset.pick === focused)?.focus();
}
