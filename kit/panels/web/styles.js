export default {
  render({ el }) {
    el.style.display = "none";
    // The next step's button appears under the pointer, so the second half of a double-click would press it.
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
