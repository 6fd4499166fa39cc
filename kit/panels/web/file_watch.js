const IN_CASE_MS = 5000; // a nudge can be lost with the network

// Each message is sent straight back, behind any tap that was made before it came.
function render({ model, el }) {
  el.style.display = "none";
  function send(message) {
    try { model.send(message); } catch { /* the kernel has gone, and the page is about to say so */ }
  }
  const look = () => document.hidden || send({ kind: "look" });
  const timer = setInterval(look, IN_CASE_MS), disconnect = connect(model, el, send);
  window.addEventListener("focus", look);
  document.addEventListener("visibilitychange", look);
  return () => {
    clearInterval(timer);
    window.removeEventListener("focus", look);
    document.removeEventListener("visibilitychange", look);
    disconnect();
  };
}

export default { render };
