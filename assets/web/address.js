// Keeps the address bar a link to this view, without filling the Back button's history.
export default function ({ data }) {
  document.documentElement.lang = data.language;
  clearTimeout(window.textlabAddress);
  // Safari refuses more than ten changes a second.
  window.textlabAddress = setTimeout(() => {
    history.replaceState(history.state, "", location.pathname + (data.query && "?" + data.query));
  }, 110);
}
