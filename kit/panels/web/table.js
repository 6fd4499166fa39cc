// The table's gestures. The browser moves nothing itself. It reports, and the kernel redraws.
const TAP_PX = { mouse: 5, finger: 9 }, SLACK_PX = { mouse: 9, finger: 24 }, DOUBLE_TAP_MS = 350, DOUBLE_TAP_PX = 30;

function render({ model, el }) {
  const frame = element("div", "kit-table", el);
  const board = element("div", "kit-board", frame), key = element("div", "kit-key", frame);
  const fit = () => { view.lookAt(null); view.draw(); };
  const showHand = (hand) => { view.showHand(hand); view.draw(); };
  const tools = toolbox(frame, { onPick: () => table && showHand(), zoomBy: (factor) => view.zoomBy(factor), fit });
  const view = stage(board, key, tools.opener), glass = element("div", "kit-glass", board);
  const fingers = new Map();
  let table, told, gesture = null, pinch = null, waiting = false, following = false, unsent = null, lastTap = null;

  // One message at a time: a fast drag skips to its latest point.
  function report(message) {
    if (waiting && message.follow) unsent = message;
    else model.send(message);
    [waiting, following] = [true, Boolean(message.follow)];
  }

  function settle() {
    waiting = false;
    if (unsent) report(unsent);
    else if (!gesture && !measuring()) view.showHand();
    unsent = null;
    following &&= waiting;
  }

  const measuring = () => tools.held === RULER || tools.held in table.templates;
  const pixel = (event) => [event.clientX, event.clientY];
  const device = (event) => (event.pointerType === "mouse" ? "mouse" : "finger");
  const under = (event) => handleAt(table.handles, view.onTable(pixel(event)), SLACK_PX[device(event)] / view.scale);
  const dragTo = (at) => ({
    kind: "drag", piece: gesture.held.handle.piece, model: gesture.held.model, follow: gesture.held.handle.follow,
    at: plus(gesture.held.anchor, minus(at, gesture.from)),
  });

  glass.onpointerdown = (event) => {
    if (!table || event.button) return;
    glass.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixel(event));
    tools.close();
    showHand();
    gesture = pinch = null;
    if (fingers.size > 1) return;
    const found = under(event);
    gesture = { pixel: pixel(event), from: view.onTable(pixel(event)), piece: found?.handle.piece ?? null };
    if (found && !found.handle.fixed && !measuring() && !table.pointing) {
      const one = tools.held === ONE_MODEL && found.handle.models;
      const anchor = one ? found.handle.spots[found.model] : found.handle.at;
      gesture.held = { handle: found.handle, model: one ? found.model : null, anchor };
    }
    glass.onpointermove(event);
  };

  glass.onpointermove = (event) => {
    if (!table) return;
    const was = fingers.get(event.pointerId), now = pixel(event), at = view.onTable(now);
    if (!was) {
      const found = under(event);
      glass.style.cursor = measuring() || table.pointing ? "crosshair" : !found ? "" : found.handle.fixed ? "pointer" : "grab";
      return;
    }
    fingers.set(event.pointerId, now);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      // What was midway between the fingers at the start stays there, even after the view has met a limit.
      const [from, to] = [was, now].map((finger) => view.onTable(between(finger, other, 0.5)));
      pinch ??= { at: from, span: Math.max(1, apart(was, other)) / view.scale };
      return view.zoomBy(apart(now, other) / pinch.span / view.scale, to, minus(pinch.at, to));
    }
    if (!gesture) return;
    gesture.moved ||= apart(now, gesture.pixel) > TAP_PX[device(event)];
    if (table.pointing) showHand(pointer(table.pointing, at, 12 / view.scale));
    else if (tools.held === RULER) showHand(tape(gesture.from, at, table));
    else if (measuring()) showHand({ discs: [[at, table.templates[tools.held]]] });
    else if (gesture.moved && gesture.held) {
      // A handle that the kernel follows gets its hand with the reply, which saves a repaint.
      gesture.hand = carried(gesture.held, minus(at, gesture.from), table);
      if (gesture.held.handle.follow) report(dragTo(at));
      else showHand(gesture.hand);
    } else if (gesture.moved) view.zoomBy(1, at, minus(view.onTable(was), at));
  };

  function isSecondTap(event) {
    const before = lastTap;
    lastTap = { time: event.timeStamp, pixel: pixel(event) };
    return before && lastTap.time - before.time < DOUBLE_TAP_MS && apart(before.pixel, lastTap.pixel) < DOUBLE_TAP_PX;
  }

  glass.onpointerup = (event) => {
    const at = table && view.onTable(pixel(event));
    if (gesture?.moved && gesture.held) report(dragTo(at));
    else if (gesture && !gesture.moved && isSecondTap(event) && view.zoomed()) fit();
    else if (gesture && (table.pointing || !(gesture.moved || measuring()))) report({ kind: "tap", at, piece: gesture.piece });
    fingers.delete(event.pointerId);
    gesture = pinch = null;
  };

  glass.onpointercancel = (event) => {
    fingers.delete(event.pointerId);
    gesture = pinch = null;
    if (table) showHand();
  };

  glass.addEventListener("wheel", (event) => {
    if (!table || !(event.ctrlKey || el.closest(".kit-whole"))) return; // in an article, a plain wheel scrolls the page
    event.preventDefault();
    view.zoomBy(Math.exp(-event.deltaY / 300), view.onTable(pixel(event)));
  }, { passive: false });

  const resizing = new ResizeObserver(view.draw);
  resizing.observe(board);
  const disconnect = mirror(model, el, view.canvas, (doc, kind) => {
    const before = table, [plot] = doc.roots();
    if (!plot.tags.length) return;
    if (plot.tags[0] !== told) table = JSON.parse((told = plot.tags[0]));
    const [left, bottom, right, top] = table.bounds, handedOver = before && before.viewer !== table.viewer;
    frame.style.setProperty("--kit-aspect", (right - left) / (top - bottom + (right - left) / 50));
    board.plot = plot;
    view.update(doc, table, !handedOver && !following);
    if (handedOver || String(before?.focus ?? null) !== String(table.focus)) view.lookAt(table.focus);
    if (handedOver) {
      [gesture, unsent] = [null, null];
      tools.pick(MOVE);
    }
    tools.offer(table.tools ? [MOVE, ...(table.squads ? [ONE_MODEL] : []), RULER, ...Object.keys(table.templates)] : []);
    const handMoved = gesture?.hand && gesture.hand !== gesture.drawn;
    if (handMoved) view.showHand((gesture.drawn = gesture.hand));
    if (kind === "settled") settle();
    if (kind !== "settled" || handMoved || !gesture) view.draw();
  });
  return () => { resizing.disconnect(); view.stop(); disconnect(); };
}

export default { render };
