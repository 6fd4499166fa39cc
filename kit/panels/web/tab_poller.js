const POLL_MS = 1000;

function render({ model, el }) {
  el.style.display = "none";
  const look = () => model.send({ kind: "look" });
  const timer = setInterval(() => model.get("watching") && look(), POLL_MS);
  window.addEventListener("focus", look);
  return () => { clearInterval(timer); window.removeEventListener("focus", look); };
}

export default { render };
