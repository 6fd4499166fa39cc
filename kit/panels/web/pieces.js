// Models and objectives: their outlines for Bokeh, and how they move from one scene to the next.
const MOTION_MS = 550, FLIGHT = 0.6; // a throw lands this far through the motion
const LEAST_FIGURE_PX = 5.5, LEAST_BADGE_PX = 3.6, LEAST_MARKER_PX = 6.5, INK = "#111614";
const SQUARE = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
const ring = (corners) => Array.from({ length: corners }, (_, n) => [Math.cos((2 * Math.PI * n) / corners), Math.sin((2 * Math.PI * n) / corners)]);
const [ROUGH_CIRCLE, CIRCLE] = [ring(18), ring(56)];
const between = (a, b, part) => plus(a, times(minus(b, a), part));
const eased = (part) => 1 - (1 - Math.min(1, part)) ** 2;

const readPieces = (placings, figures) =>
  placings.map(([piece, kind, x, y, radius, facing]) => ({ piece, look: figures[kind], at: [x, y], radius, facing, alpha: 1 }));

// A model that is too small for its figure shows its side's badge. `scale` is pixels to a unit of length.
function outlines(pieces, scale) {
  const data = { xs: [], ys: [], fill: [], line: [], width: [], alpha: [] };
  for (const { look, at, radius, facing, alpha } of pieces) {
    const add = (parts, px, fill, line = fill, width = 0, turn = facing, [x0, y0] = at) => {
      if (!parts.length) return;
      const [sin, cos] = [Math.sin, Math.cos].map((f) => (f((turn * Math.PI) / 180) * px) / scale);
      const points = parts.flatMap((part, n) => (n ? [[NaN, NaN], ...part] : part));
      const row = { xs: points.map(([x, y]) => x0 + x * cos + y * sin), ys: points.map(([x, y]) => y0 - x * sin + y * cos), fill, line, width, alpha };
      for (const column in data) data[column].push(row[column]);
    };
    const px = Math.max(radius * scale, look.marker && look.body.length ? LEAST_MARKER_PX : 0);
    if (px < LEAST_FIGURE_PX && look.badge && !look.marker && !look.square) {
      add([look.badge], Math.max(LEAST_BADGE_PX, px * 1.2), look.colour, INK, 0.8, 0);
      continue;
    }
    add([look.square ? SQUARE : px > 14 ? CIRCLE : ROUGH_CIRCLE], px, look.base, look.rim, look.marker ? 2 : Math.min(2, px / 7));
    if (look.body.length) add(look.body, px * (look.marker ? 0.85 : 1), look.figure);
    else if (look.badge) add([look.badge], px * 0.7, look.figure, look.figure, 0, 0);
    if (px > 8) add(look.marks, px * (look.marker ? 0.85 : 1), look.base);
    if (look.marker && look.badge && look.body.length) add([look.badge], 2 + px * 0.45, look.colour, INK, 1, 0, plus(at, times([1, -1], (0.8 * px) / scale)));
  }
  return data;
}

const middleOf = (pieces) => times(pieces.reduce((sum, { at }) => plus(sum, at), [0, 0]), 1 / pieces.length);

function byPiece(pieces) {
  const groups = new Map();
  for (const each of pieces) groups.set(each.piece, [...(groups.get(each.piece) ?? []), each]);
  return groups;
}

// A [from, to] for each model. One that is gone fades, and one that was thrown comes along its arrow.
function journeys(before, after, throws) {
  const [old, fresh] = [byPiece(before), byPiece(after)], all = [];
  for (const [piece, models] of fresh) {
    const left = [...(old.get(piece) ?? [])], middle = middleOf(models);
    const stayed = new Set(models.filter(({ at, facing }) => {
      const same = left.findIndex((was) => !apart(was.at, at) && was.facing === facing && was.alpha === 1);
      return !piece || (same >= 0 && left.splice(same, 1));
    }));
    const thrown = throws.find(([, end, burst]) => !burst && apart(end, middle) < 3 * models[0].radius);
    const token = left.length === 1 && left[0].radius !== models[0].radius && left.pop();
    for (const model of models) {
      const from = stayed.has(model) ? model : left.shift() ?? (token || { ...model, alpha: 0 });
      all.push([thrown && from !== model ? { ...model, at: plus(model.at, minus(thrown[0], thrown[1])), radius: 2 * model.radius, alpha: 0.5 } : from, model]);
    }
    old.set(piece, left);
  }
  old.delete("");
  return [...[...old.values()].flat().map((gone) => [gone, { ...gone, alpha: 0, gone: true }]), ...all];
}

function partWay([from, to], part) {
  const done = to.gone ? part ** 2 : eased(part), mix = (name) => from[name] + (to[name] - from[name]) * done;
  const turn = ((((to.facing - from.facing) % 360) + 540) % 360) - 180;
  return { ...to, at: between(from.at, to.at, done), radius: mix("radius"), alpha: mix("alpha"), facing: from.facing + turn * done };
}

// A fireball flies along the arrow, and bursts where it lands.
function paintThrow(pen, [start, end, burst], part, view) {
  const disc = (at, px) => { pen.beginPath(); pen.arc(...view.pixel(at), px, 0, 2 * Math.PI); };
  if (part >= FLIGHT) {
    const since = (part - FLIGHT) / (1 - FLIGHT);
    disc(end, eased(since) * (burst * view.scale || 22));
    Object.assign(pen, { globalAlpha: 1 - since, fillStyle: "#ffc65c", strokeStyle: "#fff", lineWidth: 3 });
    if (burst) pen.fill();
    pen.stroke();
  } else if (burst) {
    const size = Math.max(5, 0.3 * burst * view.scale);
    for (let back = 6; back >= 0; back--) {
      disc(between(start, end, Math.max(0, part / FLIGHT - 0.06 * back)), size * (1 - back / 8));
      Object.assign(pen, { globalAlpha: 1 - back / 7, fillStyle: back ? "#ff7a2e" : "#fff2c2" });
      pen.fill();
    }
  }
  pen.globalAlpha = 1;
}
