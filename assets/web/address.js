// Keeps the address bar a link to this view, without filling the Back button's history.
// Each part of a page that runs by itself ends with a hidden description of the whole view.
export default function () {
  const followNew = () => {
    for (const marker of document.querySelectorAll(".tl-address:not(.followed)")) {
      marker.classList.add("followed");
      follow(JSON.parse(marker.dataset.view));
    }
  };
  window.textlabMarkers ??= new MutationObserver(followNew);
  window.textlabMarkers.observe(document.body, { childList: true, subtree: true });
  followNew();
}

function follow(data) {
  document.documentElement.lang = data.language;
  document.cookie = `textlab_had_work=1; path=/; samesite=lax${data.hasWork ? "" : "; max-age=0"}`;
  if (data.subject) window.textlabSubject ??= keepInSight(data.subject);
  clearTimeout(window.textlabAddress);
  // A new session (the phone slept, the server restarted) starts from the link that first opened
  // this tab. The address bar has the later view, so load that instead.
  const sorted = (query) => [...new URLSearchParams(query)].sort().join();
  const isNewSession = (window.textlabSession ??= data.session) !== data.session;
  if (isNewSession && sorted(data.query) !== sorted(location.search)) return location.reload();
  window.textlabSession = data.session;
  // Safari refuses more than ten changes a second.
  window.textlabAddress = setTimeout(() => {
    history.replaceState(history.state, "", location.pathname + (data.query && "?" + data.query));
  }, 110);
}

// Pictures above a link's section arrive late and push it down, so follow it until the user acts.
function keepInSight(name) {
  const following = setInterval(() => {
    const section = document.querySelector(`.st-key-section-${CSS.escape(name)}`);
    const box = section?.getBoundingClientRect();
    if (box && box.bottom > innerHeight && box.top > 60) section.scrollIntoView();
  }, 100);
  for (const act of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(act, () => clearInterval(following), { once: true, capture: true });
  }
  return following;
}

// Over plain HTTP there is no clipboard for the copy buttons, but the older command works.
if (!navigator.clipboard) {
  const writeText = async (text) => {
    const copy = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", copy, { once: true });
    document.execCommand("copy");
  };
  Object.defineProperty(navigator, "clipboard", { value: { writeText } });
}

// After a reset of the join code Streamlit would retry for ever. Reloading asks for the new code.
window.textlabJoinWatch ??= new PerformanceObserver(async (requests) => {
  const retry = requests.getEntries().find(({ name }) => name.endsWith("/_stcore/host-config"));
  const answer = retry && (await fetch("./", { method: "HEAD" }).catch(() => null));
  if (answer?.status === 403) location.reload();
});
window.textlabJoinWatch.observe({ type: "resource" });

// A popover is drawn at the end of the document, so Tab on its button would pass it by.
addEventListener("keydown", (event) => {
  if (event.key !== "Tab" || event.shiftKey) return;
  if (!event.target.matches("[data-testid=stPopoverButton][aria-expanded=true]")) return;
  const first = document.querySelector("[data-testid=stPopoverBody] :is(input, textarea, button):enabled");
  if (first) event.preventDefault();
  first?.focus();
});

// When the server closes a popover, the keyboard goes on from its button and not from the top.
let opener;
addEventListener("focusin", (event) => {
  if (!event.target.closest("[data-testid=stPopoverBody]")) return;
  opener = document.querySelector("[data-testid=stPopoverButton][aria-expanded=true]");
});
new MutationObserver(() => {
  if (!opener || document.querySelector("[data-testid=stPopoverBody]")) return;
  if (document.activeElement === document.body) opener.focus({ preventScroll: true });
  opener = null;
}).observe(document.body, { childList: true, subtree: true });
