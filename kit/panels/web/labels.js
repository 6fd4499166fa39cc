// A tap on a field's label works its control. ipywidgets makes each control's id in the browser, so <label for> cannot name it.
if (!window.kitLabels) {
  window.kitLabels = true;
  document.addEventListener("click", ({ target }) => {
    const label = target.closest?.(".kit-field .kit-label");
    const control = label?.nextElementSibling?.querySelector("input, select, .noUi-handle");
    if (control?.type === "checkbox") control.click();
    else control?.focus();
  });
}
