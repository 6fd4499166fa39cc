function render({ model, el }) {
  el.onclick = (event) => {
    const button = event.target.closest("button");
    if (button) model.send({ kind: "press", ...button.dataset });
  };
  return connect(model, el, (message) => { el.innerHTML = message.html; });
}

export default { render };
