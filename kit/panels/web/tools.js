// The table's one button, and the tools that it opens.
const MOVE = "Move units", ONE_MODEL = "One model", RULER = "Ruler";
const RULER_ICON = '<svg viewBox="0 0 24 24" aria-hidden="true"><path d="M2 16L16 2l6 6L8 22zM6 12l2 2M9 9l3 3M12 6l2 2"/></svg>';

function toolbox(parent, { onPick, zoomBy, fit }) {
  const bar = element("div", "kit-tools", parent);
  const opener = element("button", "", bar), tray = element("div", "", bar);
  let names = [], open = false;
  const tools = {
    held: MOVE,
    opener,
    offer(offered) {
      if (String(offered) === String(names)) return;
      names = offered;
      tools.pick(names.includes(tools.held) ? tools.held : MOVE);
    },
    pick(name) {
      [tools.held, open] = [name, false];
      draw();
      onPick();
    },
    close() {
      if (open) tools.pick(tools.held);
    },
  };

  function draw() {
    Object.assign(opener, { innerHTML: RULER_ICON, className: open || tools.held !== MOVE ? "kit-on" : "", ariaLabel: "Table tools", ariaExpanded: open });
    if (!open && tools.held !== MOVE) opener.append(tools.held);
    tray.replaceChildren();
    if (!open) return;
    const add = (label, onclick) => Object.assign(element("button", label === tools.held ? "kit-on" : "", tray), { textContent: label, onclick });
    for (const name of names) add(name, () => tools.pick(name));
    add("−", () => zoomBy(1 / 1.5)).ariaLabel = "Zoom out";
    add("+", () => zoomBy(1.5)).ariaLabel = "Zoom in";
    add("Fit", () => { fit(); tools.close(); });
  }

  opener.onclick = () => { open = !open; draw(); };
  draw();
  return tools;
}
