function render({ model, el }) {
  let shown = false;
  const watcher = new ResizeObserver(() => {
    if (shown && !el.offsetWidth) model.send({ kind: "hidden" });
    shown = el.offsetWidth > 0;
  });
  el.style.display = "block";
  watcher.observe(el);
  return () => watcher.disconnect();
}

export default { render };
