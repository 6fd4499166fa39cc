const SETTLE_MS = 900; // for the panels around it to take their size

export default {
  render({ model, el }) {
    el.style.display = "none";
    if (document.body.classList.contains("club")) return; // a club page finds its own place
    return connect(model, el, () => setTimeout(() => el.closest(".kit")?.scrollIntoView({ block: "start" }), SETTLE_MS));
  },
};
