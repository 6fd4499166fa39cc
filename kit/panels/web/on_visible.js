const LINGER_MS = 1200; // Run All scrolls past every panel

function render({ model, el }) {
  let timer;
  const watcher = new IntersectionObserver((entries) => {
    clearTimeout(timer);
    if (entries.at(-1).isIntersecting) timer = setTimeout(() => model.send({ kind: "seen" }), LINGER_MS);
  }, { rootMargin: "0px 0px -120px 0px" });
  watcher.observe(el);
  return () => { clearTimeout(timer); watcher.disconnect(); };
}

export default { render };
