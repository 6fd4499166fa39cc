// What Safari 16.0 lacks, of all that the kit, anywidget, Bokeh and Voila use.
AbortSignal.any ??= (signals) => {
  const either = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) either.abort(signal.reason);
    else signal.addEventListener("abort", () => either.abort(signal.reason), { signal: either.signal });
  }
  return either.signal;
};

window.requestIdleCallback ??= (work) => setTimeout(() => {
  const end = performance.now() + 50;
  work({ didTimeout: false, timeRemaining: () => Math.max(0, end - performance.now()) });
});
window.cancelIdleCallback ??= (id) => clearTimeout(id);

// Before 16.2 there is no color-mix(). The kit only mixes a colour with the paper, so a see-through colour will do.
if (!CSS.supports("color", "color-mix(in srgb, red, blue)")) {
  const mix = /color-mix\(in srgb, (.+?) (\d+)%, (?:var\(--kit-paper\)|transparent)\)/g;
  const seeThrough = (_, colour, percent) =>
    (/^#\w{6}$/.test(colour) ? colour : "#333333") + Math.round(percent * 2.55).toString(16).padStart(2, "0");
  new MutationObserver(() => {
    for (const sheet of document.head.querySelectorAll("style")) {
      const plain = sheet.textContent.replace(mix, seeThrough);
      if (plain !== sheet.textContent) sheet.textContent = plain;
    }
  }).observe(document.head, { childList: true, subtree: true });
}
