// HTML with controls in it. New content is patched into the old, so that the focus and what is half typed stay.
const FEW_LETTERS = 30; // so short a text is typed afresh, and a longer one is amended
const isTyped = (node) => node.matches("textarea, input:not([type=checkbox])");

function patch(old, fresh) {
  const olds = [...old.childNodes], news = [...fresh.childNodes];
  // The control in use stays where it is, whatever comes or goes before it.
  const held = olds.findIndex((node) => node.contains(document.activeElement)), address = document.activeElement?.dataset?.set;
  const field = address?.slice(address.indexOf(" ")), twin = held < 0 || !field ? -1 : news.findIndex((node) => hasControl(node, field));
  const pairs = twin < 0 || olds[held].nodeName !== news[twin].nodeName ? [[olds, news, null]]
    : [[olds.slice(0, held), news.slice(0, twin), olds[held]], [olds.slice(held), news.slice(twin), null]];
  for (const [before, after, next] of pairs) {
    before.slice(after.length).forEach((node) => node.remove());
    after.forEach((node, n) => (before[n] ? patchNode(before[n], node) : old.insertBefore(node, next)));
  }
}

const hasControl = (node, field) => node.dataset?.set?.endsWith(field) || node.querySelector?.(`[data-set$="${field}"]`);

function patchNode(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.type !== fresh.type) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.data !== fresh.data && (old.data = fresh.data));
  if (old.nodeName === "svg") return void (old.isEqualNode(fresh) || old.replaceWith(fresh));
  const typing = old.unsent && old.dataset.set?.split(" ").slice(1).join() === fresh.dataset.set?.split(" ").slice(1).join();
  const { value, checked } = fresh;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (!isTyped(old)) patch(old, fresh);
  if (typing) old.parentNode.dataset.text = old.value || old.placeholder;
  else if (old.dataset.set && (old.value !== value || old.checked !== checked)) Object.assign(old, { value, checked, unsent: false });
}

function render({ model, el }) {
  let patching = false;
  function report(control) {
    control.unsent = false;
    if (!patching) model.send({ kind: "set", set: control.dataset.set, value: control.type === "checkbox" ? control.checked : control.value });
  }
  el.addEventListener("click", ({ target }) => {
    const pressed = target.closest("[data-do]");
    if (pressed) model.send({ kind: "do", do: pressed.dataset.do });
    else if (target.matches(".kit-more > span:first-child")) target.parentNode.querySelector("[type=checkbox]")?.click();
  });
  el.addEventListener("input", ({ target }) => {
    if (!isTyped(target)) return report(target);
    target.unsent = true;
    target.parentNode.dataset.text = target.value || target.placeholder;
  });
  el.addEventListener("focusout", ({ target }) => target.unsent && report(target));
  el.addEventListener("focusin", ({ target }) => isTyped(target) && target.value.length <= FEW_LETTERS && target.select());
  el.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !isTyped(event.target)) return;
    event.preventDefault();
    event.target.blur();
  });
  return connect(model, el, ({ html, reveal }) => {
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    patching = true;
    patch(el, fresh.content);
    patching = false;
    // Only this pane scrolls, never the page around it. It may be about to be shown.
    if (reveal) requestAnimationFrame(() => {
      const wanted = el.querySelector(reveal)?.getBoundingClientRect(), pane = el.getBoundingClientRect();
      if (wanted) el.scrollTop += Math.min(wanted.top - pane.top - 8, Math.max(0, wanted.bottom - pane.bottom + 8));
    });
  });
}

export default { render };
