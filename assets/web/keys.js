// Lets a key press the button that names it in [data-key], and keeps Confirm in step with the ticks.
export default function () {
  const find = (key) => document.querySelector(`.tl-choice[data-key="${CSS.escape(key)}"]`);

  const press = (event) => {
    const isTyping = event.target.closest("textarea, select, input:not([type=checkbox]), [role=dialog]");
    if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && event.target.closest("button, a:not([aria-current]), summary")) return;
    const button = find(event.key.toLowerCase());
    if (!button) return;
    event.preventDefault();
    button.click();
  };

  const tick = (event) => {
    const choices = event.target.closest(".tl-choices");
    if (!choices) return;
    const [action, row] = JSON.parse(find("enter").dataset.pick);
    const names = [...choices.querySelectorAll("input:checked")].map((box) => box.value);
    find("enter").dataset.pick = JSON.stringify([action, row, ...names]);
  };

  const showCard = (event) => {
    if (!event.target.closest(".tl-relabel")) return;
    document.querySelector(".tl-to-label")?.scrollIntoView({ block: "center" });
    event.target.blur();
  };

  // This runs again at each redraw, and a key must press its button only once.
  window.textlabKeys?.abort();
  const listening = (window.textlabKeys = new AbortController());
  document.addEventListener("keydown", press, { signal: listening.signal });
  document.addEventListener("change", tick, { signal: listening.signal });
  document.addEventListener("click", showCard, { signal: listening.signal });
  return () => listening.abort();
}
