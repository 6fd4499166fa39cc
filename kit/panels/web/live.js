// anywidget blanks a widget whose script has not loaded within 2 s, which a busy laptop can miss. Give it a minute.
window.kitTimeout ??= AbortSignal.timeout.bind(AbortSignal);
AbortSignal.timeout = (ms) => window.kitTimeout(ms === 2000 ? 60_000 : ms);

const randomId = () => Math.random().toString(36).slice(2);

// Listen for the kernel's messages and ask for the present content. Returns the clean-up.
function connect(model, el, onMessage, hello = {}) {
  // anywidget applies a widget's classes only when it is first drawn.
  const hide = () => el.classList.toggle("kit-hidden", model.get("_dom_classes").includes("kit-hidden"));
  model.on("change:_dom_classes", hide);
  window.kitPage ??= randomId();
  model.on("msg:custom", onMessage);
  model.send({ kind: "hello", page: window.kitPage, ...hello });
  return () => { model.off("msg:custom", onMessage); model.off("change:_dom_classes", hide); };
}

function element(tag, className, parent) {
  const made = parent.appendChild(document.createElement(tag));
  made.className = className;
  return made;
}
