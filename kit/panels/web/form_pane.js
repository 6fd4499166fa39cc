const FIELDS = "input, select, textarea";

// Change only what differs, so that a redraw takes no focus, closes no list and loses no tap.
function patch(old, made) {
  const olds = [...old.childNodes], news = [...made.childNodes];
  news.forEach((node, place) => {
    const was = olds[place];
    if (!was) return old.append(node);
    if (was.isEqualNode(node)) return;
    const alike = was.nodeType === Node.ELEMENT_NODE && was.nodeName === node.nodeName && was.className === node.className;
    if (!alike || was.matches(FIELDS) || was.dataset.tap !== node.dataset.tap) return was.replaceWith(node);
    for (const { name } of [...was.attributes]) if (name !== "open" && !node.hasAttribute(name)) was.removeAttribute(name);
    for (const { name, value } of node.attributes) was.setAttribute(name, value);
    patch(was, node);
  });
  for (const extra of olds.slice(news.length)) extra.remove();
}

function render({ model, el }) {
  const view = randomId(), fields = () => [...el.querySelectorAll(FIELDS)];
  const send = (value) =>
    model.send({ kind: "tap", value, view, fields: Object.fromEntries(fields().map((each) => [each.name, each.value])) });
  el.addEventListener("click", ({ target, detail }) => {
    const tapped = target.closest("[data-tap]");
    if (tapped && detail < 2) send(tapped.dataset.tap); // a double click would press whatever came next
  });
  el.addEventListener("change", ({ target }) => target.matches("[data-acts]") && send(target.name));
  el.addEventListener("keydown", ({ target, key, isComposing }) => {
    if (key === "Enter" && !isComposing && target.dataset.enter) send(target.dataset.enter);
  });
  return connect(model, el, (message, buffers) => {
    if ("name" in message) return message.view === view && saveFile(message.name, buffers);
    // A field that has only moved keeps what was typed in it.
    const typed = new Map(fields().map((each) => [each.outerHTML, each])), focus = document.activeElement;
    patch(el, Object.assign(document.createElement("div"), { innerHTML: message.html }));
    for (const field of fields()) {
      const was = typed.get(field.outerHTML);
      if (!was || was === field) continue;
      field.value = was.value;
      if (was === focus) field.focus();
    }
  });
}

export default { render };
