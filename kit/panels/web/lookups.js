// Makes a panel's glossary terms and rule tags tappable, and goes to other panels.
const SKIPPED = "button, a, .kit-term, .kit-rule, .kit-no-terms, .kit-term-note";

function goTo(el, part) {
  if (document.body.classList.contains("club")) location.hash = part;
  else el.closest(".jp-Notebook")?.querySelector(`.kit-part-${part}`)?.scrollIntoView({ block: "start" });
}

function showNote(anchor, title, text) {
  const note = element("div", "kit-term-note", document.body);
  note.setAttribute("role", "status");
  element("b", "", note).textContent = title;
  note.append(` ${text}`);
  const at = anchor.getBoundingClientRect(), { width, height } = note.getBoundingClientRect();
  note.style.left = `${Math.max(8, Math.min(innerWidth - width - 8, at.left + at.width / 2 - width / 2))}px`;
  note.style.top = `${at.top > height + 16 ? at.top - height - 8 : at.bottom + 8}px`;
  for (const kind of ["pointerdown", "keydown", "wheel", "hashchange"]) addEventListener(kind, () => note.remove(), { once: true, capture: true });
}

function render({ model, el }) {
  el.style.display = "none";
  let panel, pattern, forms, says;
  const termFor = (form) => forms[form] ?? forms[form.toLowerCase()];

  // Each term is marked once in a paragraph. A form with no term is an everyday phrase.
  function mark(paragraph) {
    paragraph.kitMarked = true;
    const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT), texts = [], seen = new Set();
    while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(SKIPPED)) texts.push(walker.currentNode);
    for (const text of texts) {
      const found = [...text.data.matchAll(pattern)].filter(([, , form]) => {
        const term = termFor(form);
        return term && Object.hasOwn(says, term) && !seen.has(says[term]) && seen.add(says[term]);
      });
      for (const { 1: before, 2: form, index } of found.reverse()) {
        const word = text.splitText(index + before.length);
        word.splitText(form.length);
        const term = Object.assign(document.createElement("span"), { className: "kit-term", tabIndex: 0 });
        term.dataset.term = termFor(form);
        word.replaceWith(term);
        term.append(word);
      }
    }
  }
  const markAll = () => pattern && panel.querySelectorAll("p").forEach((p) => p.kitMarked || mark(p));
  const watcher = new MutationObserver(markAll);

  function look({ target, type, key }) {
    if (type === "keydown" && key !== "Enter") return;
    const { term, rule, go } = target.closest("[data-term], [data-rule], [data-go]")?.dataset ?? {};
    if (go) goTo(el, go);
    else if (Object.hasOwn(says, term ?? rule)) showNote(target, `${term ?? rule}:`, says[term ?? rule]);
    else if (rule) model.send({ kind: "rule", rule });
  }

  // A view is drawn before it is put into its panel.
  function attach() {
    panel = el.closest(".kit");
    if (!panel) return requestAnimationFrame(attach);
    panel.onclick = panel.onkeydown = (event) => void look(event);
    watcher.observe(panel, { childList: true, subtree: true });
    markAll();
  }

  const disconnect = connect(model, el, (message) => {
    if (message.go) return goTo(el, message.go);
    ({ forms, says } = message);
    const any = Object.keys(forms).sort((a, b) => b.length - a.length).map((form) => form.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
    pattern = any.length && new RegExp(`(^|[^\\p{L}\\d])(${any.join("|")})(?![\\p{L}\\d])`, "giu");
    attach();
  });
  return () => { watcher.disconnect(); disconnect(); };
}

export default { render };
