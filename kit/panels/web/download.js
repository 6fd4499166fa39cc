function render({ model, el }) {
  const view = randomId(), button = element("button", "kit-button", el);
  Object.assign(button, { textContent: model.get("description"), onclick: () => model.send({ kind: "wanted", view }) });
  return connect(model, el, (message, buffers) => {
    if (message.view !== view) return;
    const href = URL.createObjectURL(new Blob(buffers, { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: message.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

export default { render };
