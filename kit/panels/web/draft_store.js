// Each unsaved draft has a key of its own in localStorage, so two tabs never write over each other.
const PREFIX = "scenario-kit/draft/", OPEN = "scenario-kit/open-draft", MOST_DRAFTS = 8;

function drafts() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => [key, localStorage.getItem(key)]).sort((a, b) => parseInt(b[1]) - parseInt(a[1]));
}

function render({ model, el }) {
  el.style.display = "none";
  const listed = () => drafts().map(([, stamped]) => stamped.slice(stamped.indexOf(" ") + 1));
  const again = window.kitDrafting || performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  return connect(model, el, ({ key, text, listed: unsaved }) => {
    if (!key) {
      sessionStorage.removeItem(OPEN);
      return model.send({ kind: "drafts", drafts: listed(), open: "" });
    }
    window.kitDrafting = true;
    sessionStorage.setItem(OPEN, text);
    if (unsaved) localStorage.setItem(PREFIX + key, `${Date.now()} ${text}`);
    else localStorage.removeItem(PREFIX + key);
    for (const [oldest] of drafts().slice(MOST_DRAFTS)) localStorage.removeItem(oldest);
  }, { drafts: listed(), open: (again && sessionStorage.getItem(OPEN)) || "" });
}

export default { render };
