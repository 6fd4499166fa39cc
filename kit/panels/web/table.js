// The table: zoom, tools and gestures. The browser moves nothing itself. It reports, and the kernel redraws.
const TAP_PX = 5, MOUSE_SLACK_PX = 9, TOUCH_SLACK_PX = 20, LEAST_ZOOM = 0.6, MOST_ZOOM = 8;
const MOVE = "Move units";

function render({ model, el }) {
  const frame = element("div", "kit-table", el);
  const bar = element("div", "kit-tools", frame);
  const board = element("div", "kit-board", frame);
  const canvas = element("div", "kit-canvas", board);
  const glass = element("div", "kit-glass", board);
  const fingers = new Map();
  let doc, table, tool = MOVE, zoom = 1, pan = [0, 0], scale = 1, middle = [0, 0];
  let gesture = null, waiting = false, unsent = null;

  // Both ranges come from one scale, so an inch is the same length across and up at any size.
  function aim() {
    if (!table || !glass.clientWidth) return;
    const [left, bottom, right, top] = table.bounds;
    const { width, height } = glass.getBoundingClientRect();
    const half = [(right - left) / 2, (top - bottom) / 2];
    scale = zoom * Math.min(width / half[0], height / half[1]) / 2;
    pan = pan.map((by, i) => Math.max(-1, Math.min(1, by / half[i])) * half[i] * (zoom > 1));
    middle = plus([left + half[0], bottom + half[1]], pan);
    const { x_range, y_range } = doc.roots()[0];
    x_range.setv({ start: middle[0] - width / scale / 2, end: middle[0] + width / scale / 2 });
    y_range.setv({ start: middle[1] - height / scale / 2, end: middle[1] + height / scale / 2 });
  }

  function onTable([x, y]) {
    const box = glass.getBoundingClientRect();
    return plus(middle, [(x - box.left - box.width / 2) / scale, (box.top + box.height / 2 - y) / scale]);
  }

  function zoomBy(factor, about = middle) {
    const before = zoom;
    zoom = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom * factor));
    pan = plus(pan, minus(about, middle).map((by) => by * (1 - before / zoom)));
    aim();
  }

  function drawBar() {
    bar.replaceChildren();
    const add = (label, onclick, on = false) =>
      Object.assign(element("button", on ? "kit-on" : "", bar), { textContent: label, onclick });
    const tools = [MOVE, ...(table.squads ? ["One model"] : []), "Ruler", ...Object.keys(table.templates)];
    if (!tools.includes(tool)) tool = tools[0];
    for (const name of table.tools ? tools : []) {
      add(name, () => { tool = name; drawHand(doc); drawBar(); }, name === tool);
    }
    element("span", "kit-gap", bar);
    add("−", () => zoomBy(1 / 1.5)).ariaLabel = "Zoom out";
    add("+", () => zoomBy(1.5)).ariaLabel = "Zoom in";
    add("Fit", () => zoomBy(1 / zoom));
  }

  // One message at a time: a fast drag skips to its latest point.
  function report(message) {
    if (waiting && message.follow) unsent = message;
    else model.send(message);
    waiting = true;
  }

  function settle() {
    waiting = false;
    if (unsent) report(unsent);
    else if (!gesture && !measuring()) drawHand(doc);
    unsent = null;
  }

  const measuring = () => tool === "Ruler" || tool in table.templates;
  const pixel = (event) => [event.clientX, event.clientY];
  const under = (event) =>
    handleAt(table.handles, onTable(pixel(event)), (event.pointerType === "mouse" ? MOUSE_SLACK_PX : TOUCH_SLACK_PX) / scale);
  const dragTo = (at) => ({
    kind: "drag", piece: gesture.held.handle.piece, model: gesture.held.model, follow: gesture.held.handle.follow,
    at: plus(gesture.held.anchor, minus(at, gesture.from)),
  });

  glass.onpointerdown = (event) => {
    if (!table || event.button) return;
    glass.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixel(event));
    drawHand(doc);
    gesture = null;
    if (fingers.size > 1) return;
    const found = under(event);
    gesture = { pixel: pixel(event), from: onTable(pixel(event)), piece: found?.handle.piece ?? null };
    if (found && !found.handle.fixed && !measuring() && !table.pointing) {
      const one = tool === "One model" && found.handle.models;
      const anchor = one ? found.handle.spots[found.model] : found.handle.at;
      gesture.held = { handle: found.handle, model: one ? found.model : null, anchor };
    }
    glass.onpointermove(event);
  };

  glass.onpointermove = (event) => {
    if (!table) return;
    const was = fingers.get(event.pointerId), now = pixel(event), at = onTable(now);
    if (!was) {
      const found = under(event);
      glass.style.cursor = measuring() || table.pointing ? "crosshair" : !found ? "" : found.handle.fixed ? "pointer" : "grab";
      return;
    }
    fingers.set(event.pointerId, now);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) return zoomBy(apart(now, other) / Math.max(1, apart(was, other)), onTable(other));
    if (!gesture) return;
    gesture.moved ||= apart(now, gesture.pixel) > TAP_PX;
    if (table.pointing) drawHand(doc, pointer(table.pointing, at, 12 / scale));
    else if (tool === "Ruler") drawHand(doc, tape(gesture.from, at, table.band));
    else if (measuring()) drawHand(doc, { discs: [[at, table.templates[tool]]] });
    else if (gesture.moved && gesture.held) {
      // A handle that the kernel follows gets its hand with the reply, which saves a repaint.
      gesture.hand = carried(gesture.held, minus(at, gesture.from), table.band);
      if (gesture.held.handle.follow) report(dragTo(at));
      else drawHand(doc, gesture.hand);
    } else if (gesture.moved) {
      pan = plus(pan, minus(onTable(was), at));
      aim();
    }
  };

  glass.onpointerup = (event) => {
    const at = table && onTable(pixel(event));
    if (gesture?.moved && gesture.held) report(dragTo(at));
    else if (gesture && (table.pointing || !(gesture.moved || measuring()))) {
      report({ kind: "tap", at, piece: gesture.piece });
    }
    fingers.delete(event.pointerId);
    gesture = null;
  };

  glass.onpointercancel = (event) => {
    fingers.delete(event.pointerId);
    gesture = null;
    if (doc) drawHand(doc);
  };

  glass.addEventListener("wheel", (event) => {
    if (!event.ctrlKey || !table) return; // a plain wheel scrolls the notebook
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY / 300), onTable(pixel(event)));
  }, { passive: false });

  const resizing = new ResizeObserver(aim);
  resizing.observe(glass);
  const disconnect = mirror(model, el, canvas, (latest, kind) => {
    const before = table;
    doc = latest;
    if (!doc.roots()[0].tags.length) return;
    table = JSON.parse(doc.roots()[0].tags[0]);
    const [left, bottom, right, top] = table.bounds;
    frame.style.setProperty("--kit-aspect", (right - left) / (top - bottom));
    board.plot = doc.roots()[0];
    const handedOver = before && before.viewer !== table.viewer;
    if (handedOver) {
      [tool, gesture, unsent] = [MOVE, null, null];
      drawHand(doc);
    }
    if (handedOver || JSON.stringify([before?.templates, before?.squads]) !== JSON.stringify([table.templates, table.squads])) drawBar();
    if (handedOver || String(before?.focus ?? null) !== String(table.focus)) {
      zoom = table.focus?.[1] ?? 1;
      pan = table.focus ? minus(table.focus[0], [(left + right) / 2, (bottom + top) / 2]) : [0, 0];
    }
    if (gesture?.hand && gesture.hand !== gesture.drawn) drawHand(doc, (gesture.drawn = gesture.hand));
    if (kind === "settled") settle();
    aim();
  });
  return () => { resizing.disconnect(); disconnect(); };
}

export default { render };
