// Finding each label a place on the screen where it covers no other, and drawing it. A box is [left, top, right, bottom] in pixels.
const FONT = "system-ui, Helvetica, Arial, sans-serif", LINE = 1.18, PAD_PX = 3, WRAP_LETTERS = 24;
const WAYS = { on: [0, 0], below: [0, 1], above: [0, -1], right: [1, 0], left: [-1, 0] };
const AROUND = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]];
const NEAR_STEPS = 1, FAR_STEPS = 12; // how many lines away from its thing a label may go
const ROOMY_PX = 9; // on a table with this many pixels to each 72nd of its width, there is room for every word
const widths = new Map();

const letterSize = (tablePx) => Math.round(Math.max(11, Math.min(26, tablePx / 70)));
const fontOf = (bold, size) => `${bold ? 600 : 400} ${size}px ${FONT}`;
const shared = (a, b) => Math.max(0, Math.min(a[2], b[2]) - Math.max(a[0], b[0])) * Math.max(0, Math.min(a[3], b[3]) - Math.max(a[1], b[1]));
const boxAt = ([x, y], w, h) => [x - w / 2, y - h / 2, x + w / 2, y + h / 2];

function widthOf(pen, text, font) {
  if (widths.size > 4000) widths.clear();
  if (!widths.has(font + text)) widths.set(font + text, Object.assign(pen, { font }).measureText(text).width);
  return widths.get(font + text);
}

function wrapped(text, letters) {
  return text.split("\n").flatMap((line) => line.split(" ").reduce((lines, word) => {
    const joined = `${lines.at(-1)} ${word}`;
    return lines.length && joined.length <= letters ? [...lines.slice(0, -1), joined] : [...lines, word];
  }, [])).join("\n");
}

// The ways to write a label, best first.
function formsOf(pen, label, size) {
  const texts = label.texts.flatMap((text) => (label.rim ? [text] : [text, wrapped(text, WRAP_LETTERS), ...(label.piece && label.texts.length > 1 ? [] : [wrapped(text, WRAP_LETTERS / 2)])]));
  const forms = [...new Set(texts)].map((text) => {
    const lines = text.split("\n"), fonts = lines.map((_, n) => fontOf(label.bold && !(n && label.piece), size));
    const w = Math.max(...lines.map((line, n) => widthOf(pen, line, fonts[n]))) + (label.plate ? 2 * PAD_PX : 2);
    return { text, lines, fonts, w, h: Math.ceil(lines.length * size * LINE) + 1, whole: text.length === label.texts[0].length };
  });
  const chip = Math.round(size * 1.35);
  return label.emblem ? forms.flatMap((form) => [{ ...form, chip, w: form.w + chip, h: Math.max(form.h, chip) }, form]) : forms;
}

// Which edge a label is beyond, if it is not on the table or in its tray.
function rimOf({ at: [x, y], piece }, [left, bottom, right, top]) {
  if (piece) return null;
  return x < left ? "left" : x > right ? "right" : y < bottom ? "below" : y > top ? "above" : null;
}

// The pixels to leave left of, below, right of and above the table.
function margins(pen, labels, table, size) {
  const room = { left: 2, below: 2, right: 2, above: 2 };
  for (const label of labels) {
    const rim = rimOf(label, table.bounds) ?? (label.sits === "above" && label.at[1] > table.size[1] ? "above" : null);
    if (!rim) continue;
    const [{ w, h }] = formsOf(pen, label, size);
    room[rim] = Math.max(room[rim], 3 + Math.min(4 * size, WAYS[rim][0] ? w : h));
  }
  return room;
}

// Every label first gets room for its shortest form, most needed first. Then each grows if it can. Captions take what is left.
function layOut(pen, labels, pieces, view, kept) {
  const { width, height, size, scale, table } = view, step = size * LINE + 2, placed = new Map();
  const solids = pieces.map(({ at, radius }) => boxAt(view.pixel(at), ...Array(2).fill(2 * Math.max(LEAST_BADGE_PX, radius * scale))));
  const [topLeft, bottomRight] = [view.pixel([table.bounds[0], table.bounds[3]]), view.pixel([table.bounds[2], table.bounds[1]])];
  const models = byPiece(pieces), cramped = (scale * table.size[0]) / 72 < ROOMY_PX;
  const within = (value, half, most) => Math.max(half + 1, Math.min(most - half - 1, value));

  const wanted = labels.flatMap((given) => {
    const [model] = (given.piece && models.get(given.piece)) || [], rim = rimOf(given, table.bounds);
    const faint = model && model.radius * scale < (models.get(given.piece).length > 1 ? 2 : 1) * LEAST_FIGURE_PX;
    const emblem = faint && model.look.body.length && !model.look.square && given.at[1] <= table.size[1] ? model.look : null;
    const label = { ...given, rim, emblem, spot: view.pixel(given.at), reach: times(given.clear, scale) };
    if (rim) {
      const axis = WAYS[rim][0] ? 0 : 1; // it keeps to the screen's edge when the table's is out of sight
      label.spot[axis] = Math.max(0, Math.min([width, height][axis], (WAYS[rim][axis] < 0 ? topLeft : bottomRight)[axis]));
      Object.assign(label, { sits: rim, reach: [0, 0] });
    }
    const seen = label.spot.every((v, i) => v >= -label.reach[i] && v <= [width, height][i] + label.reach[i]);
    const forms = seen && formsOf(pen, label, size).filter(({ w, h }) => w < width - 2 && h < height - 2);
    return seen ? [Object.assign(label, { forms, needed: label.role !== "caption" })] : [];
  });

  // The cheapest free place for one form. It costs to hide a model, and to stray.
  function find(label, form, steps) {
    const ways = label.needed && !(label.rim && steps <= NEAR_STEPS) ? [WAYS[label.sits], ...AROUND] : [WAYS[label.sits]];
    if (!label.needed && !label.rim) ways.push(...AROUND.slice(0, 2));
    const others = [...kept, ...[...placed].flatMap(([other, { box }]) => (other === label ? [] : [box]))];
    let best = null;
    for (let out = 0; out <= steps && !(best?.cost <= out * 40); out++) {
      ways.forEach(([dx, dy], n) => {
        const lean = dx && dy ? 0.7 : 1, half = [form.w / 2, form.h / 2];
        const aim = [dx, dy].map((d, i) => label.spot[i] + d * (lean * (label.reach[i] + out * step) + half[i] + 1.5));
        const middle = [within(aim[0], half[0], width), within(aim[1], half[1], height)];
        let cost = out * 40 + n + apart(aim, middle) / 4;
        if (best?.cost <= cost) return;
        const box = boxAt(middle, form.w, form.h), spaced = boxAt(middle, form.w + 2, form.h + 1);
        if (others.some((other) => shared(spaced, other))) return;
        const hidden = label.rim ? 0 : solids.reduce((sum, solid) => sum + shared(box, solid), 0);
        cost += 3 * hidden;
        if (!(best?.cost <= cost)) best = { box, form, cost, hidden, strayed: out > 0 || (dx && dy) };
      });
    }
    return best;
  }

  const area = ({ w, h }) => w * h;
  const first = (label) => label.rim || ["aim", "measure"].includes(label.role);
  for (const label of [...wanted.filter(first), ...wanted.filter((each) => each.needed && !first(each))]) {
    const least = Math.min(...label.forms.map((form) => form.text.length));
    for (const form of label.forms.filter(({ text, chip }) => text.length === least && !chip)) {
      const found = find(label, form, label.needed ? FAR_STEPS : 0);
      if (found && !(placed.get(label)?.cost <= found.cost + 30)) placed.set(label, found);
    }
  }
  for (const label of wanted) {
    const had = placed.get(label);
    for (const form of label.forms) {
      if (form === had?.form) break;
      // A small table is not buried under words that have a shorter form.
      if (cramped && label.texts.length > 1 && form.whole && !label.rim && (label.role !== "name" || form.lines.length < 2 || form.w > 0.3 * scale * table.size[0])) continue;
      const found = find(label, form, had?.strayed ? NEAR_STEPS : 0);
      if (!found || (had ? found.cost > had.cost + (cramped && form.chip ? 1 : 20) : found.hidden > area(form) / 20)) continue;
      placed.set(label, found);
      break;
    }
  }
  return wanted.map((label) => ({ label, ...placed.get(label) }));
}

function tracePolygons(pen, parts, [x0, y0], px, colour) {
  pen.beginPath();
  for (const part of parts) part.forEach(([x, y], n) => pen[n ? "lineTo" : "moveTo"](x0 + x * px, y0 - y * px));
  pen.fillStyle = colour;
  pen.fill();
}

function paintLeader(pen, { label: { spot, reach, colour }, box, strayed }) {
  if (!strayed) return;
  const end = spot.map((v, i) => Math.max(box[i], Math.min(box[i + 2], v)));
  pen.beginPath();
  pen.moveTo(...between(spot, end, Math.min(1, (0.8 * Math.min(...reach)) / (apart(spot, end) || 1))));
  pen.lineTo(...end);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 1 }).stroke();
}

function paintLabel(pen, { label, box, form }, size, [dx, dy]) {
  const [x, y, chip] = [box[0] + dx, box[1] + dy, form.chip ?? 0];
  pen.beginPath();
  pen.roundRect(x, y, form.w, form.h, 3);
  Object.assign(pen, { globalAlpha: label.plate, fillStyle: INK }).fill();
  Object.assign(pen, { globalAlpha: 1, textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3, strokeStyle: `${INK}b0` });
  if (chip) {
    const look = label.emblem, middle = [x + chip / 2, y + form.h / 2];
    tracePolygons(pen, [SQUARE], middle, chip / 2, look.base);
    tracePolygons(pen, look.body, middle, chip * 0.54, look.figure);
    tracePolygons(pen, look.marks, middle, chip * 0.54, look.base);
  }
  form.lines.forEach((line, n) => {
    const at = [x + (form.w + chip) / 2, y + form.h / 2 + (n - (form.lines.length - 1) / 2) * size * LINE + size / 14];
    Object.assign(pen, { font: form.fonts[n], fillStyle: label.colour });
    if (label.plate < 0.5) pen.strokeText(line, ...at);
    pen.fillText(line, ...at);
  });
}
