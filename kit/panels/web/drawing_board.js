// The editor's table: the kernel's picture, under an overlay that snaps, measures and shows what is in the hand.
const REACH_PX = { mouse: 12, finger: 22 }, STILL_PX = 5, MAGNET_PX = 7;

const cornersOf = ([[x0, y0], [x1, y1]]) => [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
const extent = (points) => [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...points.map((at) => at[axis]))));
const midway = ([a, b]) => times(plus(a, b), 0.5);

function outlineOf({ points, turned }) {
  if (points.length !== 2) return points;
  const middle = midway(points), angle = ((turned ?? 0) * Math.PI) / 180, [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return cornersOf(points).map((at) => minus(at, middle)).map(([x, y]) => plus(middle, [x * cos + y * sin, y * cos - x * sin]));
}

function render({ model, el }) {
  const bar = element("div", "kit-row kit-pens", el), paper = element("div", "kit-paper", el), hint = element("p", "kit-hint", el);
  const picture = element("div", "", paper);
  paper.insertAdjacentHTML("beforeend", '<svg class="kit-overlay" tabindex="0" role="application" aria-label="The table"></svg>');
  const overlay = paper.lastChild, shown = {};
  let tool = null, mirror = true, snapping = true, gesture = null, hand = null, corners = [], hover = null;

  // Between the table's lengths and the overlay's pixels.
  let origin = [0, 0], scale = 1;
  function aim() {
    const matrix = picture.querySelector("svg > g[transform]")?.getScreenCTM(), box = overlay.getBoundingClientRect();
    if (matrix && box.width) [origin, scale] = [[matrix.e - box.left, matrix.f - box.top], matrix.a];
  }
  const pixel = ([x, y]) => [origin[0] + x * scale, origin[1] - y * scale];
  function onTable({ clientX, clientY }) {
    const box = overlay.getBoundingClientRect();
    return [(clientX - box.left - origin[0]) / scale, (origin[1] - clientY + box.top) / scale];
  }
  // To whole lengths, and more strongly to the edges, the centre lines and the quarter lines.
  const snap = (at) => at.map((value, axis) => {
    const size = shown.size[axis], step = snapping ? 1 : 0.1;
    const line = snapping ? [0, 0.5, 1, 0.25, 0.75].map((share) => share * size).find((each) => Math.abs(each - value) * scale < MAGNET_PX) : undefined;
    return line ?? Math.max(0, Math.min(size, Math.round(value / step) * step));
  });
  const opposite = (at) => minus(shown.size, at);
  const isChosen = ({ block, spot }) => block === shown.chosen[0] && (shown.chosen[1] === null || spot === shown.chosen[1]);
  const gripsOf = (thing) => (["spots", "fixed"].includes(thing.form) || thing.turned % 180 ? [] : outlineOf({ points: thing.points }));

  function under(at, event) {
    const reach = REACH_PX[event.pointerType === "mouse" ? "mouse" : "finger"] / scale;
    const [spot] = shown.things.filter((each) => each.form === "spots" && apart(each.points[0], at) < Math.max(reach, shown.size[0] / 60))
      .sort((a, b) => apart(a.points[0], at) - apart(b.points[0], at));
    if (tool) return spot && tool.form === "spots" ? { thing: spot } : null;
    for (const thing of shown.things.filter(isChosen)) {
      const grip = gripsOf(thing).findIndex((corner) => apart(corner, at) < reach);
      if (grip >= 0) return { thing, grip };
    }
    const size = ({ points }) => minus(...extent(points)).reduce((a, b) => a * b);
    const [area] = shown.things.filter((each) => each.form !== "spots" && inside(at, outlineOf(each)))
      .sort((a, b) => (a.form === "fixed") - (b.form === "fixed") || size(a) - size(b));
    return spot || area ? { thing: spot ?? area } : null;
  }

  function dragged({ thing, grip, from }, at) {
    if (grip !== undefined && thing.points.length > 2) return Object.assign([...thing.points], { [grip]: snap(at) });
    if (grip !== undefined) return extent([gripsOf(thing)[(grip + 2) % 4], snap(at)]);
    const [low, high] = extent(thing.points), anchor = thing.form === "corners" ? low : midway([low, high]);
    let by = minus(snap(plus(anchor, minus(at, from))), anchor);
    if (thing.form === "corners") by = by.map((each, axis) => Math.min(each, Math.max(0, shown.size[axis] - high[axis])));
    return thing.points.map((point) => plus(point, by));
  }

  function report(kind, more = {}) {
    model.send({ kind: "gesture", gesture: kind, mirror, order: shown.order, ...more });
  }

  function finish(points) {
    hand = { form: tool.form, points, paired: mirror };
    report("draw", { tool: tool.kind, points });
    take(tool.form === "spots" ? tool : null);
  }

  function take(next) {
    [tool, corners, hover] = [next, [], null];
    showBar();
    paint();
  }

  overlay.onpointerdown = (event) => {
    if (!shown.things || event.button || !event.isPrimary) return;
    overlay.setPointerCapture(event.pointerId);
    aim();
    const from = onTable(event);
    gesture = { from, ...under(from, event) };
  };

  overlay.onpointermove = (event) => {
    if (!shown.things || !event.isPrimary) return;
    const at = onTable(event);
    if (!gesture) {
      const found = under(at, event);
      overlay.style.cursor = found ? (found.thing.form === "fixed" ? "pointer" : found.grip === undefined ? "grab" : "crosshair") : tool ? "crosshair" : "";
      hover = tool && !found ? snap(at) : null;
    } else if ((gesture.moved ||= apart(at, gesture.from) * scale > STILL_PX)) {
      hover = null;
      if (gesture.thing) hand = gesture.thing.form === "fixed" ? null : { ...gesture.thing, points: dragged(gesture, at) };
      else if (tool?.form === "spots" || corners.length) hover = snap(at);
      else if (tool) hand = { form: tool.form, points: extent([snap(gesture.from), snap(at)]), paired: mirror };
    }
    paint();
  };

  overlay.onpointerup = (event) => {
    const { thing, moved } = gesture ?? {}, at = snap(onTable(event)), held = hand;
    if (!gesture || !event.isPrimary) return;
    gesture = null;
    const flat = held?.points.length === 2 && minus(...held.points).includes(0);
    if (moved && flat) hand = null;
    else if (thing && moved && held) report("move", { block: thing.block, spot: thing.spot, twin: thing.twin, points: held.points });
    else if (thing || !tool) report("choose", { block: thing?.block, spot: thing?.spot });
    else if (moved && held) finish(held.points);
    else if (tool.form !== "corners") finish([at]);
    else if (!corners.some((corner) => apart(corner, at) * scale < REACH_PX.mouse)) corners.push(at);
    else if (corners.length > 1) finish(corners);
    paint();
  };

  overlay.onpointercancel = overlay.onpointerleave = (event) => {
    if (event.type === "pointercancel") gesture = hand = null;
    hover = null;
    paint();
  };

  function onKey(event) {
    if (!el.offsetParent || event.target.matches("input:not([type=checkbox]), textarea") || !(document.body.matches(".club") || event.target.closest(".kit-designer"))) return;
    const key = event.key.toLowerCase(), command = event.ctrlKey || event.metaKey;
    const step = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] }[key];
    const thing = event.target === overlay && shown.things.find((each) => isChosen(each) && each.form !== "fixed");
    if (command && (key === "z" || key === "y")) model.send({ kind: "do", do: key === "y" || event.shiftKey ? "redo" : "undo" });
    else if (key === "escape") take(null);
    else if (thing && (key === "delete" || key === "backspace")) report("erase");
    else if (thing && step) report("move", { block: thing.block, spot: thing.spot, twin: thing.twin, points: thing.points.map((at) => plus(at, step)) });
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("keydown", onKey, true);

  let barShown;
  function showBar() {
    const erasable = shown.things.some((each) => isChosen(each) && each.form !== "fixed");
    hint.textContent = tool?.hint ?? (shown.things.some(({ form }) => form !== "fixed") ? "Tap a thing for its rule. Drag it, or its corners." : "Choose Zone, Terrain or Objective, and draw on the table.");
    const state = JSON.stringify([tool?.kind, mirror, snapping, shown.maps, shown.map, erasable]);
    if (state === barShown) return;
    barShown = state;
    const buttons = [
      ["Move", !tool, () => take(null), "kit-roomy"],
      ...shown.tools.map((each) => [each.label, each.kind === tool?.kind, () => take(each.kind === tool?.kind ? null : each)]),
      ["Mirror", mirror, () => { mirror = !mirror; showBar(); }, "kit-switch", "Whatever you draw gets a twin opposite"],
      ["Snap", snapping, () => { snapping = !snapping; showBar(); }, "kit-switch kit-roomy", "To whole lengths and the centre lines"],
      ["Delete", null, erasable && (() => report("erase"))],
      ...shown.maps.map((name) => [name, name === shown.map, () => model.send({ kind: "do", do: `map ${name}` }), "kit-map"]),
    ];
    [...bar.children].slice(buttons.length).forEach((each) => each.remove());
    buttons.forEach(([textContent, on, onclick, classes = "", title = ""], n) => {
      const button = Object.assign(bar.children[n] ?? element("button", "", bar), { textContent, title, onclick: onclick || null, disabled: !onclick, className: `kit-button ${classes} ${on ? "kit-on" : ""}` });
      if (on !== null) button.setAttribute("aria-pressed", on);
    });
  }

  const path = (points) => points.map(pixel).join(" ");
  const dot = (at, radius, classes) => `<circle cx="${pixel(at)[0]}" cy="${pixel(at)[1]}" r="${radius}" class="${classes}"/>`;
  const length = (value) => `${Number(value.toFixed(1))}${shown.unit === '"' ? '"' : " cm"}`;
  const label = (at, text, down = 0) => `<text x="${pixel(at)[0]}" y="${pixel(at)[1] + down}">${text}</text>`;
  const drawn = (thing, classes) => (thing.points.length === 1 ? dot(thing.points[0], Math.max(9, (scale * shown.size[0]) / 55), classes) : `<polygon points="${path(outlineOf(thing))}" class="${classes}"/>`);

  // Its size, and how far it is from the nearer edge each way.
  function dimensions({ points }) {
    const [low, high] = extent(points), middle = midway([low, high]), size = minus(high, low);
    const gaps = [0, 1].map((axis) => {
      const ends = low[axis] <= shown.size[axis] - high[axis] ? [0, low[axis]] : [high[axis], shown.size[axis]];
      const line = ends.map((end) => (axis ? [middle[0], end] : [end, middle[1]]));
      return ends[1] - ends[0] > 0.05 ? `<polyline points="${path(line)}" class="kit-tape"/>${label(midway(line), length(ends[1] - ends[0]))}` : "";
    });
    const told = `${length(size[0])} × ${length(size[1])}`;
    if (points.length > 2) return gaps.join("") + label(times(points.reduce(plus), 1 / points.length), told, 22);
    return gaps.join("") + (points.length > 1 ? label([middle[0], high[1]], told, size[1] * scale > 56 ? 13 : -11) : "");
  }

  function paint() {
    if (!shown.things) return;
    aim();
    const [width, depth] = shown.size, chosen = shown.things.filter(isChosen), parts = [];
    if (tool || hand) parts.push(...[[[width / 2, 0], [width / 2, depth]], [[0, depth / 2], [width, depth / 2]]].map((line) => `<polyline points="${path(line)}" class="kit-guide"/>`));
    parts.push(...shown.things.filter(({ wrong }) => wrong).map((each) => drawn(each, "kit-wrong")));
    if (hand) parts.push(drawn(hand, "kit-hand"), hand.paired ? drawn({ ...hand, points: hand.points.map(opposite) }, "kit-twin") : "", dimensions(hand));
    else if (hover) parts.push(dot(hover, 4, "kit-grip"), dimensions({ points: [hover] }));
    else if (!tool) {
      parts.push(...chosen.map((each) => drawn(each, "kit-picked")), ...chosen.flatMap(gripsOf).map((at) => dot(at, 6, "kit-grip")));
      if (chosen[0] && chosen[0].form !== "fixed" && (chosen[0].form !== "spots" || chosen.length < 3)) parts.push(dimensions(chosen[0]));
    }
    if (corners.length) parts.push(`<polyline points="${path([...corners, ...(hover ? [hover] : [])])}" class="kit-hand"/>`, ...corners.map((at) => dot(at, 6, "kit-grip")));
    overlay.innerHTML = parts.join("");
  }

  overlay.pixelOf = (at) => (aim(), pixel(at));
  const resizing = new ResizeObserver(paint);
  resizing.observe(paper);
  const disconnect = connect(model, el, (changed) => {
    Object.assign(shown, changed);
    if (!shown.things) return;
    if (changed.draft) take(null);
    if (changed.picture) picture.innerHTML = changed.picture;
    if (changed.size) paper.style.setProperty("--kit-aspect", shown.size[0] / shown.size[1]);
    if (!gesture) hand = null;
    showBar();
    paint();
  });
  return () => { resizing.disconnect(); removeEventListener("keydown", onKey, true); disconnect(); };
}

export default { render };
