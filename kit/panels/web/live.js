const randomId = () => Math.random().toString(36).slice(2);

function fail(error) {
  console.error(error);
  window.kitFailed?.();
}

// Listen for the kernel's messages and ask for the present content. Returns the clean-up.
function connect(model, el, onMessage, hello = {}) {
  // anywidget applies a widget's classes only when it is first drawn.
  const hide = () => el.classList.toggle("kit-hidden", model.get("_dom_classes").includes("kit-hidden"));
  model.on("change:_dom_classes", hide);
  window.kitPage ??= randomId();
  // Jupyter would only log an error here, and leave the widget blank or stale.
  const hear = (message, buffers) => { try { message.parcel ? deliver(message.parcel) : onMessage(message, buffers); } catch (error) { fail(error); } };
  const address = `kit-${model.get("_address")}`, receive = ({ detail }) => hear(detail, []);
  model.on("msg:custom", hear);
  addEventListener(address, receive);
  model.send({ kind: "hello", page: window.kitPage, ...hello });
  return () => { model.off("msg:custom", hear); model.off("change:_dom_classes", hide); removeEventListener(address, receive); };
}

// Hand each widget its part of one message. The parcel is emptied, since every view of its carrier hears of it.
function deliver(parcel) {
  for (const [address, detail] of parcel.splice(0)) dispatchEvent(new CustomEvent(`kit-${address}`, { detail }));
}

function element(tag, className, parent) {
  const made = parent.appendChild(document.createElement(tag));
  made.className = className;
  return made;
}

function saveFile(name, buffers) {
  const href = URL.createObjectURL(new Blob(buffers, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
