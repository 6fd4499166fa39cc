function render({ model, el }) {
  el.style.display = "none";
  let timer;
  const disconnect = connect(model, el, ({ seconds, started }) => {
    clearTimeout(timer);
    if (seconds) timer = setTimeout(() => model.send({ kind: "ring", started }), 1000 * seconds);
  });
  return () => { clearTimeout(timer); disconnect(); };
}

export default { render };
