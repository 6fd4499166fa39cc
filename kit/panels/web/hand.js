// What is under the pointer, and what is drawn in the player's hand. Points are [x, y] on the table.
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
const times = (a, by) => [a[0] * by, a[1] * by];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

function inside([x, y], outline) {
  const crossings = outline.filter(([x1, y1], i) => {
    const [x0, y0] = outline.at(i - 1);
    return y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);
  });
  return crossings.length % 2 === 1;
}

// The nearest disc within `slack` of the point, or else the top outline around it.
function handleAt(handles, point, slack) {
  let found = null;
  for (const handle of handles) {
    handle.spots.forEach((spot, model) => {
      const gap = Math.max(apart(spot, point) - handle.radius, apart(spot, point) / 1000) + (handle.fixed ? slack / 2 : 0);
      if (gap <= (found?.gap ?? slack)) found = { handle, model, gap };
    });
  }
  const area = handles.findLast((handle) => inside(point, handle.outline));
  return found ?? (area && { handle: area });
}

function drawHand(doc, { discs = [], lines = [] } = {}) {
  const drawn = ["hand discs", "hand lines"].some((name) => doc.get_model_by_name(name).get_length());
  if (!drawn && !discs.length && !lines.length) return;
  const spots = (rows) => ({ x: rows.map(([at]) => at[0]), y: rows.map(([at]) => at[1]) });
  doc.get_model_by_name("hand discs").data = { ...spots(discs), radius: discs.map(([, radius]) => radius) };
  doc.get_model_by_name("hand lines").data = {
    xs: lines.map((line) => line.map(([x]) => x)),
    ys: lines.map((line) => line.map(([, y]) => y)),
  };
}

function tape(from, to, { band, unit }) {
  const length = apart(from, to);
  const text = band ? `${length.toFixed(0)} mm, range ${Math.max(1, Math.ceil(length / band))}` : length.toFixed(1) + unit;
  return { lines: [[from, to]], words: [[to, text]] };
}

function pointer(from, to, size) {
  const angle = Math.atan2(...minus(to, from));
  const barb = (turn) => minus(to, [size * Math.sin(angle + turn), size * Math.cos(angle + turn)]);
  const degrees = Math.round((angle * 180) / Math.PI + 360) % 360;
  return { lines: [[from, to], [barb(-0.4), to, barb(0.4)]], words: [[to, `${degrees}°`]] };
}

function carried({ handle, model, anchor }, by, table) {
  const hand = tape(anchor, plus(anchor, by), table);
  const outline = handle.outline.map((corner) => plus(corner, by));
  if (outline.length) hand.lines.push([...outline, outline[0]]);
  else hand.discs = (model === null ? handle.spots : [anchor]).map((spot) => [plus(spot, by), handle.radius]);
  return hand;
}
