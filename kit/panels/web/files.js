const CHUNK_BYTES = 1_000_000; // Jupyter silently drops very large messages
const POLL_MS = 1000;

function render({ model, el }) {
  el.classList.add("kit-row");
  const view = randomId();
  const button = (textContent, onclick) => Object.assign(element("button", "kit-button", el), { textContent, onclick });
  const picker = Object.assign(element("input", "", el), { type: "file", accept: ".json", hidden: true });
  button("Save", () => model.send({ kind: "save", view }));
  button("Open", () => picker.click());

  picker.onchange = async () => {
    const [file] = picker.files;
    if (!file) return;
    const { name, size } = file;
    const bytes = size > model.get("most_bytes") ? new ArrayBuffer(0) : await file.arrayBuffer();
    picker.value = ""; // so that the same file can be opened again
    for (let start = 0; start === 0 || start < bytes.byteLength; start += CHUNK_BYTES) {
      const last = start + CHUNK_BYTES >= bytes.byteLength;
      model.send({ kind: "open", name, size, start, last }, undefined, [bytes.slice(start, start + CHUNK_BYTES)]);
    }
  };

  const disconnect = connect(model, el, (message, buffers) => {
    if (message.view !== view) return;
    const href = URL.createObjectURL(new Blob(buffers, { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: message.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  const look = () => model.send({ kind: "look" });
  const timer = setInterval(() => model.get("watching") && look(), POLL_MS);
  window.addEventListener("focus", look);
  return () => { clearInterval(timer); window.removeEventListener("focus", look); disconnect(); };
}

export default { render };
