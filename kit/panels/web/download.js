function render({ model, el }) {
  const view = randomId(), button = element("button", "kit-button", el);
  Object.assign(button, { textContent: model.get("description"), onclick: () => model.send({ kind: "wanted", view }) });
  return connect(model, el, (message, buffers) => {
    if (message.view === view) saveFile(message.name, buffers);
  });
}

export default { render };
