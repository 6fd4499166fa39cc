export default {
  render({ el }) {
    el.style.display = "none";
    // The next step's button appears under the pointer, so the second half of a double-click would press it.
    window.kitClickGuard ??= (event) => {
      if (event.detail > 1 && event.target.closest?.(".kit-prompt .kit-button:not(.kit-chip)")) event.stopPropagation();
    };
    document.addEventListener("click", window.kitClickGuard, true);
  },
};
