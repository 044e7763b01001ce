// Shows HTML from the server, and reports which [data-pick] button was pressed
// and where a [data-drag] handle was moved to.
export default function ({ data, parentElement, setTriggerValue }) {
  const view = parentElement.querySelector(".tl-view");
  view.onclick = (event) => {
    const button = event.target.closest("[data-pick]");
    if (button) setTriggerValue("pick", button.dataset.pick);
  };
  enableDragging(view, setTriggerValue);
  if (view.shown === data.html) return;

  // Keyboard focus and sideways scrolling survive a redraw.
  const all = (selector) => [...view.querySelectorAll(selector)];
  const focused = view.contains(document.activeElement) && document.activeElement.dataset.pick;
  const scrolled = all(".tl-scroll").map((part) => part.scrollLeft);
  view.innerHTML = view.shown = data.html;
  all(".tl-scroll").forEach((part, i) => scrolled[i] && (part.scrollLeft = scrolled[i]));
  all("[data-pick]").find((button) => button.dataset.pick === focused)?.focus();
}

// A handle's SVG spans -reach to reach in the user's units, with y pointing up.
function enableDragging(view, report) {
  view.onpointerdown = (event) => {
    const handle = event.target.closest("[data-drag]");
    if (!handle) return;
    const { reach, step } = handle.ownerSVGElement.dataset;
    const box = handle.ownerSVGElement.getBoundingClientRect();
    const snap = (share) => {
      const inside = Math.min(Math.max(2 * share - 1, -0.93), 0.93);
      return +(Math.round((inside * reach) / step) * step).toFixed(4);
    };
    let last;
    view.setPointerCapture(event.pointerId);
    view.onpointermove = ({ clientX, clientY }) => {
      const x = snap((clientX - box.left) / box.width);
      const y = snap((box.bottom - clientY) / box.height);
      const place = `${handle.dataset.drag} ${x} ${y}`;
      if (place !== last) report("pick", (last = place));
    };
    view.onlostpointercapture = () => (view.onpointermove = null);
  };
}
