function render({ model, el }) {
  const waiting = element("div", "kit-undrawn", el);
  const watcher = new ResizeObserver(() => {
    if (!waiting.offsetWidth) return;
    watcher.disconnect();
    model.send({ kind: "shown" });
  });
  watcher.observe(waiting);
  return () => watcher.disconnect();
}

export default { render };
