// Keeps the address bar a link to this view, without filling the Back button's history.
export default function ({ data }) {
  document.documentElement.lang = data.language;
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

// After a reset of the join code Streamlit would retry for ever. Reloading asks for the new code.
window.textlabJoinWatch ??= new PerformanceObserver(async (requests) => {
  const retry = requests.getEntries().find(({ name }) => name.endsWith("/_stcore/host-config"));
  const answer = retry && (await fetch("./", { method: "HEAD" }).catch(() => null));
  if (answer?.status === 403) location.reload();
});
window.textlabJoinWatch.observe({ type: "resource" });
