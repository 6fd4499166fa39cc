const ASK_MS = 2000;

function render({ model, el }) {
  el.style.display = "none";
  function send() {
    try { model.send({ kind: "where" }); } catch { /* the kernel has gone, and the page is about to say so */ }
  }
  // The kernel answers in order, so asking just after a click learns what that click did.
  const ask = () => document.hidden || setTimeout(send);
  const timer = setInterval(ask, ASK_MS);
  document.addEventListener("click", ask, true);
  const disconnect = connect(model, el, (place) => {
    const address = new URL(location);
    for (const [name, value] of Object.entries(place)) {
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    if (address.href !== location.href) history.replaceState(null, "", address);
    document.body.classList.add("club-answered");
  });
  return () => { clearInterval(timer); document.removeEventListener("click", ask, true); disconnect(); };
}

export default { render };
