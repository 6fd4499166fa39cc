const CHUNK_BYTES = 1_000_000; // Jupyter silently drops very large messages

function render({ model, el }) {
  const picker = Object.assign(element("input", "", el), { type: "file", accept: model.get("accept"), hidden: true });
  Object.assign(element("button", "kit-button", el), { textContent: model.get("description"), onclick: () => picker.click() });
  picker.onchange = async () => {
    const [file] = picker.files;
    if (!file) return;
    const { name, size } = file;
    const bytes = size > model.get("most_bytes") ? new ArrayBuffer(0) : await file.arrayBuffer();
    picker.value = ""; // so that the same file can be opened again
    for (let start = 0; start === 0 || start < bytes.byteLength; start += CHUNK_BYTES) {
      const last = start + CHUNK_BYTES >= bytes.byteLength;
      model.send({ kind: "file", name, size, start, last }, undefined, [bytes.slice(start, start + CHUNK_BYTES)]);
    }
  };
  return connect(model, el, () => {});
}

export default { render };
