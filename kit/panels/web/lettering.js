// Labels are laid out for a laptop's table. This grows them with a larger one, so that the back of the hall can read them.
const LAPTOP_PX = 700, CHECK_MS = 300;

function enlarge(board) {
  const by = Math.max(1, board.clientWidth / LAPTOP_PX);
  if (!board.plot || board.lettered === by) return;
  board.lettered = by;
  const { CustomJSTransform } = Bokeh.require("models/transforms/customjs_transform");
  const scaled = (field, each) => ({ field, transform: new CustomJSTransform({ args: { by }, v_func: `return xs.map((x) => ${each})` }) });
  for (const { glyph, data_source } of board.plot.renderers) {
    if (!("x_offset" in data_source.data)) continue;
    glyph.setv({
      x_offset: scaled("x_offset", "x * by"),
      y_offset: scaled("y_offset", "x * by"),
      text_font_size: scaled("text_font_size", "parseFloat(x) * by + 'px'"),
    });
  }
}

export default {
  render({ el }) {
    el.style.display = "none";
    const timer = setInterval(() => el.closest(".kit")?.querySelectorAll(".kit-board").forEach(enlarge), CHECK_MS);
    return () => clearInterval(timer);
  },
};
