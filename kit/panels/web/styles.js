const SETTLE = `
  @keyframes kit-settle { from, to { pointer-events: none; } }
  .kit :is(.kit-prompt, .kit-now, .kit-cover) :is(.kit-button:not(.kit-chip, .kit-fold), .kit-faces, .kit-ways button) { animation: kit-settle var(--kit-settle, 0.4s); }`;

export default {
  render({ el }) {
    el.style.display = "none";
    // The next step's button appears under the finger, so it takes no press until it has been there a moment.
    window.kitSettle ??= Object.assign(document.head.appendChild(document.createElement("style")), { textContent: SETTLE });
    // A mouse says when a click is the second of two, however slow they were.
    window.kitClickGuard ??= (event) => {
      if (event.detail > 1 && event.target.closest?.(".kit-prompt .kit-button:not(.kit-chip)")) event.stopPropagation();
    };
    document.addEventListener("click", window.kitClickGuard, true);
    // A field's label is a widget of its own, so tell screen readers of it.
    window.kitLabeller ??= ({ target }) => {
      const label = target.closest?.(".kit-field")?.querySelector(".kit-label");
      if (label && target.matches("input, select, .noUi-handle")) target.ariaLabel = label.textContent;
    };
    document.addEventListener("focusin", window.kitLabeller);
  },
};
