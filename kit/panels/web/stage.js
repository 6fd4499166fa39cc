// What the table shows: the scenery under Bokeh's figure, the pieces in it, and the labels over it, all at one scale.
const LEAST_ZOOM = 0.6, MOST_ZOOM = 8, OVERPAN_PX = 50;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

// `corner` is an element that labels keep clear of. `board.labels` lists what is written, and where.
function stage(board, key, corner) {
  board.insertAdjacentHTML("afterbegin", '<svg class="kit-scenery" aria-hidden="true"><g><g></g><g></g></g></svg>');
  const scenery = board.firstChild.firstChild, canvas = element("div", "kit-canvas", board);
  const overlay = element("canvas", "", board), pen = overlay.getContext("2d");
  const texts = {}, notes = {};
  let doc, zoom = 1, pan = [0, 0], pieces = [], shown = [], written = [], spoken = [], motion = null, frame = 0, drawn = {};
  const view = {
    canvas, table: null, scale: 1, middle: [0, 0], width: 0, height: 0, size: 11,
    zoomed: () => zoom !== 1,
    pixel: ([x, y]) => [view.width / 2 + (x - view.middle[0]) * view.scale, view.height / 2 - (y - view.middle[1]) * view.scale],
    onTable([x, y]) {
      const box = board.getBoundingClientRect();
      return plus(view.middle, times([x - box.left - box.width / 2, box.top + box.height / 2 - y], 1 / view.scale));
    },
    zoomBy(factor, about = view.middle, slide = [0, 0]) {
      const before = zoom;
      zoom = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, zoom * factor));
      pan = plus(plus(pan, slide), times(minus(about, view.middle), 1 - before / zoom));
      view.draw();
    },
    lookAt(focus) {
      const [left, bottom, right, top] = view.table.bounds;
      [zoom, pan] = focus ? [focus[1], minus(focus[0], [(left + right) / 2, (bottom + top) / 2])] : [1, [0, 0]];
    },
    showHand(hand = {}) {
      drawHand(doc, hand);
      spoken = (hand.words ?? []).map(([at, text]) => ({ texts: [text], at, clear: times([1, 1], 26 / view.scale), sits: "above", role: "aim", colour: "#f0e442", bold: true, plate: 0.85, piece: "hand" }));
    },
    draw() {
      ({ width: view.width, height: view.height } = board.getBoundingClientRect());
      if (!view.table || !view.width || !view.height) return;
      aim();
      if (changed("pieces", view.scale, pieces) && !motion) showPieces(pieces);
      if (changed("labels", view.scale, ...view.middle, view.width, view.height, pieces, notes.labels, JSON.stringify(spoken), corner.offsetWidth)) letter();
    },
    stop() {
      cancelAnimationFrame(frame);
      if (motion) [motion, drawn] = [null, {}];
    },
    // Read what the kernel has changed. Nothing moves unless `lively`.
    update(latest, table, lively) {
      const before = { ...notes }, sameTable = String(table.size) === String(view.table?.size);
      [doc, view.table] = [latest, table];
      for (const { name, data } of doc.roots().slice(1)) {
        if (data.json[0] !== texts[name]) notes[name] = JSON.parse((texts[name] = data.json[0]));
      }
      const fresh = (name) => notes[name] !== before[name];
      if (fresh("ground")) scenery.firstChild.innerHTML = notes.ground;
      if (fresh("terrain")) scenery.lastChild.innerHTML = notes.terrain;
      if (fresh("key")) showKey(notes.key);
      if (!lively) view.stop();
      if (!["placings", "figures", "throws"].some(fresh)) return;
      if (fresh("placings") || fresh("figures")) pieces = readPieces(notes.placings, notes.figures);
      view.stop();
      if (!lively || !sameTable || stillness.matches || !board.clientWidth) return;
      const throws = notes.throws.filter((each) => !before.throws.some((old) => String(old) === String(each)));
      motion = { throws, journeys: journeys(shown, pieces, throws), began: performance.now(), part: 0 };
      frame = requestAnimationFrame(move);
    },
  };

  function changed(what, ...values) {
    const before = drawn[what];
    drawn[what] = values;
    return !before || values.some((value, n) => value !== before[n]);
  }

  // Both ranges come from one scale, so an inch is the same length across and up at any size.
  function aim() {
    const { width, height, table } = view, [left, bottom, right, top] = table.bounds, extent = [right - left, top - bottom];
    view.size = letterSize(Math.min(width, height * 1.6));
    const rim = margins(pen, notes.labels, table, view.size), room = [width - rim.left - rim.right, height - rim.below - rim.above];
    const scale = (view.scale = zoom * Math.max(0.01, Math.min(room[0] / extent[0], room[1] / extent[1])));
    pan = pan.map((by, i) => {
      const most = zoom > 1 ? Math.max(0, extent[i] / 2 + (OVERPAN_PX - room[i] / 2) / scale) : 0;
      return Math.max(-most, Math.min(most, by));
    });
    const [x, y] = (view.middle = plus(pan, [(left + right + (rim.right - rim.left) / scale) / 2, (bottom + top + (rim.above - rim.below) / scale) / 2]));
    if (!changed("ranges", scale, x, y, width, height)) return;
    const { x_range, y_range } = doc.roots()[0];
    x_range.setv({ start: x - width / scale / 2, end: x + width / scale / 2 });
    y_range.setv({ start: y - height / scale / 2, end: y + height / scale / 2 });
    scenery.setAttribute("transform", `translate(${view.pixel([0, 0])}) scale(${scale} ${-scale})`);
  }

  function showKey(heat) {
    key.replaceChildren();
    if (!heat) return;
    key.append(heat.ends[0]);
    element("i", "", key).style.background = `linear-gradient(90deg, ${heat.colours})`;
    key.append(heat.ends[1]);
  }

  function showPieces(now) {
    shown = now.filter((each) => !each.gone);
    doc.get_model_by_name("pieces").data = outlines(now, view.scale);
  }

  function letter() {
    const [button, whole] = [corner, board].map((each) => each.getBoundingClientRect());
    const kept = button.width ? [[button.left - whole.left, button.top - whole.top, button.right - whole.left, button.bottom - whole.top]] : [];
    const laid = layOut(pen, [...spoken, ...notes.labels], pieces, view, kept);
    board.labels = laid.map(({ label, box, form }) => ({ full: label.texts[0], needed: label.needed, text: form?.text ?? null, box: box ?? null }));
    written = laid.filter(({ box }) => box);
    paint();
  }

  function paint(now = []) {
    const sharp = devicePixelRatio, [width, height] = [view.width, view.height].map((px) => Math.round(px * sharp));
    if (overlay.width !== width || overlay.height !== height) Object.assign(overlay, { width, height });
    pen.setTransform(sharp, 0, 0, sharp, 0, 0);
    pen.clearRect(0, 0, view.width, view.height);
    for (const each of motion?.throws ?? []) paintThrow(pen, each, motion.part, view);
    const [moving, ends] = [byPiece(now.filter((each) => !each.gone)), byPiece(pieces)];
    const lag = ({ piece }) => (piece && moving.has(piece) ? minus(...[moving, ends].map((all) => view.pixel(middleOf(all.get(piece))))) : [0, 0]);
    for (const each of written) if (!apart(lag(each.label), [0, 0])) paintLeader(pen, each);
    for (const each of written) paintLabel(pen, each, view.size, lag(each.label));
  }

  function move() {
    motion.part = (performance.now() - motion.began) / MOTION_MS;
    if (motion.part >= 1) {
      view.stop();
      return view.draw();
    }
    const now = motion.journeys.map((journey) => partWay(journey, motion.part));
    showPieces(now);
    paint(now);
    frame = requestAnimationFrame(move);
  }

  return view;
}
