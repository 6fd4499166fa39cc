const SETTLE_MS = 250; // for what has just been opened to take its size

export default {
  render({ model, el }) {
    el.style.display = "none";
    const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
    return connect(model, el, () => setTimeout(() => el.parentElement?.scrollIntoView({ block: "start", behavior }), SETTLE_MS));
  },
};
