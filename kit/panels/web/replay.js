function render({ model, el }) {
  const slider = Object.assign(element("input", "", el), { type: "range", min: 0, ariaLabel: "Replay" });
  let waiting = false, moved = false;
  // One message at a time: a fast slide skips to its latest place.
  slider.oninput = () => {
    moved = waiting;
    if (!waiting) model.send({ kind: "slide", at: Number(slider.value) });
    waiting = true;
  };
  return connect(model, el, ({ at, last, settled }) => {
    if (settled) waiting = false;
    if (settled && moved) slider.oninput();
    if (!waiting) Object.assign(slider, { max: last, value: at, disabled: !last });
  });
}

export default { render };
