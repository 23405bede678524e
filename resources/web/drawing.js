// Paints the primitives that ui/export/web_assets.cpp has packed.
/* exported loadImages, paintDrawings, paintAxes */

/** @typedef {[number, number]} Point */
/**
 * @typedef {object} Drawing
 * @property {number[]} rasters
 * @property {{colour: string, rings: string[]}[]} patches
 * @property {{level: number, colour: string, width: number, dash: number, pairs: boolean, paths: string[]}[]} lines
 * @property {{level: number, at: string, symbols: number[], tenths: number[]}[]} markers
 * @property {{at: string, image: number, colour: string}[]} thumbnails
 * @property {{at: string, text: string, colour: string, size: number, drop: number}[]} labels
 * @property {{text: string, image: number, rank: number}[]} legend
 */
/** @typedef {{name: string, from: number, to: number, ticks: [number, string][]}} Axis */
/**
 * A map to paint on. `scale` takes the stored pixels to the screen's, and `marks` sizes symbols and lines.
 * @typedef {{pen: CanvasRenderingContext2D, width: number, height: number, scale: number, marks: number}} Surface
 */

/** @type {{title: string, steps: Step[], assets: any[]}} */
const lesson = JSON.parse(document.getElementById("data")?.textContent ?? "");

const spriteRatio = 3;
const levels = 8;
const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** @type {Map<number, {image: HTMLImageElement, loaded: Promise<unknown>}>} */
const images = new Map();

/** @param {number} asset */
function imageOf(asset) {
  let entry = images.get(asset);
  if (!entry) {
    const image = new Image();
    entry = { image, loaded: new Promise((resolve) => image.addEventListener("load", resolve)) };
    image.src = lesson.assets[asset];
    images.set(asset, entry);
  }
  return entry;
}

/** @param {Drawing[]} drawings */
function loadImages(drawings) {
  const assets = drawings.flatMap((drawing) => [
    ...drawing.rasters,
    ...drawing.markers.flatMap((run) => run.symbols),
    ...drawing.thumbnails.map((thumbnail) => thumbnail.image),
  ]);
  return Promise.all([...new Set(assets)].map((asset) => imageOf(asset).loaded));
}

/**
 * @param {string} packed
 * @param {number} scale
 * @returns {Point[]}
 */
function unpackPixels(packed, scale) {
  /** @type {Point[]} */
  const points = [];
  const at = [0, 0];
  let axis = 0;
  let bits = 0;
  let worth = 1;
  for (const character of packed) {
    const digit = digits.indexOf(character);
    bits += (digit % 32) * worth;
    worth *= 32;
    if (digit >= 32) continue;
    at[axis] += bits % 2 ? -(bits + 1) / 2 : bits / 2;
    if (axis === 1) points.push([(at[0] * scale) / 4, (at[1] * scale) / 4]);
    [axis, bits, worth] = [1 - axis, 0, 1];
  }
  return points;
}

/**
 * @param {Surface} surface
 * @param {string[]} paths
 * @param {boolean} pairs
 */
function trace({ pen, scale }, paths, pairs) {
  pen.beginPath();
  for (const path of paths) {
    unpackPixels(path, scale).forEach(([x, y], i) => (i === 0 || (pairs && i % 2 === 0) ? pen.moveTo(x, y) : pen.lineTo(x, y)));
  }
}

/**
 * @param {Surface} surface
 * @param {Drawing} drawing
 * @param {number} level
 */
function paintLevel(surface, drawing, level) {
  const { pen, scale, marks } = surface;
  for (const lines of drawing.lines.filter((each) => each.level === level)) {
    pen.strokeStyle = lines.colour;
    pen.lineWidth = lines.width * marks;
    pen.setLineDash([[], [4, 2], [1, 2]][lines.dash].map((length) => length * pen.lineWidth));
    trace(surface, lines.paths, lines.pairs);
    pen.stroke();
  }
  pen.setLineDash([]);
  for (const run of drawing.markers.filter((each) => each.level === level)) {
    unpackPixels(run.at, scale).forEach(([x, y], i) => {
      const { image } = imageOf(run.symbols[i]);
      const side = (image.width * marks) / spriteRatio;
      pen.globalAlpha = (run.tenths[i] ?? 10) / 10;
      pen.drawImage(image, x - side / 2, y - side / 2, side, side);
    });
  }
  pen.globalAlpha = 1;
}

/**
 * @param {Surface} surface
 * @param {Drawing} drawing
 */
function paintPicturesAndLabels({ pen, scale, marks }, drawing) {
  pen.imageSmoothingEnabled = false;
  for (const { at, image, colour } of drawing.thumbnails) {
    const [[x, y]] = unpackPixels(at, scale);
    const side = 28 * scale;
    pen.drawImage(imageOf(image).image, x - side / 2, y - side / 2, side, side);
    [pen.strokeStyle, pen.lineWidth] = [colour, marks];
    pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }
  pen.imageSmoothingEnabled = true;
  [pen.textAlign, pen.textBaseline, pen.strokeStyle, pen.lineWidth] = ["center", "middle", "#fffd", 3];
  for (const { at, text, colour, size, drop } of drawing.labels) {
    const [[x, y]] = unpackPixels(at, scale);
    pen.font = `bold ${12 * size * Math.max(marks, 0.85)}px sans-serif`;
    pen.fillStyle = colour;
    pen.strokeText(text, x, y + drop * marks);
    pen.fillText(text, x, y + drop * marks);
  }
}

/**
 * @param {Surface} surface
 * @param {Drawing[]} drawings
 */
function paintDrawings(surface, drawings) {
  const { pen, width, height } = surface;
  pen.lineJoin = "round";
  for (const patch of drawings.flatMap((drawing) => drawing.patches)) {
    pen.fillStyle = patch.colour;
    trace(surface, patch.rings, false);
    pen.fill("evenodd");
  }
  for (const raster of drawings.flatMap((drawing) => drawing.rasters)) pen.drawImage(imageOf(raster).image, 0, 0, width, height);
  for (let level = 0; level < levels; ++level) {
    for (const drawing of drawings) paintLevel(surface, drawing, level);
  }
  for (const drawing of drawings) paintPicturesAndLabels(surface, drawing);
}

/**
 * @param {Surface} surface
 * @param {Axis[]} axes
 */
function paintAxes({ pen, width, height }, axes) {
  [pen.strokeStyle, pen.fillStyle, pen.lineWidth, pen.font] = ["#9aa1ab", "#5f6772", 1, "11px sans-serif"];
  pen.strokeRect(0, 0, width, height);
  if (axes.length === 0) return;
  [pen.textAlign, pen.textBaseline] = ["center", "top"];
  for (const [share, text] of axes[0].ticks) pen.fillText(text, share * width, height + 4);
  pen.fillText(axes[0].name, width / 2, height + 17, width);
  pen.save();
  pen.rotate(-Math.PI / 2);
  pen.textBaseline = "bottom";
  for (const [share, text] of axes[1].ticks) pen.fillText(text, -share * height, -3);
  pen.fillText(axes[1].name, -height / 2, -16, height);
  pen.restore();
}
