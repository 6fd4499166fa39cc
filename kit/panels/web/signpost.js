export default {
  render({ model, el }) {
    el.classList.add("kit-row", "kit-signpost");
    model.get("ways").forEach(([text, mark], place) => {
      const button = element("button", `kit-button ${place ? "" : "kit-main"}`, el);
      button.textContent = text;
      button.onclick = () => {
        const page = el.closest(".jp-Notebook") ?? document;
        page.querySelector(`.kit:has(.${mark})`)?.scrollIntoView({ block: "start", behavior: "smooth" });
      };
    });
  },
};
