const COUNT_MS = 600;

// A number that has changed runs to its new value.
function countUp(counter, from) {
  const to = Number(counter.dataset.count), began = performance.now();
  if (from === undefined || from === to || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  counter.classList.add("kit-counting");
  (function step() {
    const done = (performance.now() - began) / COUNT_MS;
    counter.textContent = done < 1 ? Math.round(from + (to - from) * done) : counter.dataset.count;
    if (done < 1) requestAnimationFrame(step);
  })();
}

// A tap on anything with data-tap is reported, with the number of the content that was tapped.
function render({ model, el }) {
  let shown;
  const counters = () => [...el.querySelectorAll("[data-count]")];
  const folds = () => [...el.querySelectorAll("details[data-fold]")]; // these stay open as their content changes
  el.addEventListener("click", ({ target }) => {
    const tapped = target.closest("[data-tap]");
    if (tapped && el.contains(tapped) && !target.closest(".kit-term, .kit-rule")) {
      model.send({ kind: "tap", value: tapped.dataset.tap, shown });
    }
  });
  return connect(model, el, (message) => {
    if (message.shown === shown) return;
    shown = message.shown;
    const before = counters().map((each) => Number(each.dataset.count));
    const opened = folds().filter((each) => each.open).map((each) => each.dataset.fold);
    el.innerHTML = message.html;
    for (const each of folds()) each.open = opened.includes(each.dataset.fold);
    counters().forEach((each, place) => countUp(each, before[place]));
  });
}

export default { render };
