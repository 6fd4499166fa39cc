const SETTLE_MS = 900; // for the panels around it to take their size

export default {
  render({ model, el }) {
    el.style.display = "none";
    return connect(model, el, () => setTimeout(() => el.closest(".kit")?.scrollIntoView({ block: "start" }), SETTLE_MS));
  },
};
