// Paints a drawing's primitives on a canvas.
import {
  type Drawing,
  type Figure,
  floats,
  type Markers,
  type Pen,
  type Pixel,
  type Raster,
} from "./protocol";

export type Context = CanvasRenderingContext2D;

export const font = (size = 13, bold = false) => `${bold ? "600 " : ""}${size}px system-ui, sans-serif`;

/** A new canvas, scaled to CSS pixels. */
export function sheet([width, height]: Pixel, ratio: number) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.ceil(width * ratio));
  canvas.height = Math.max(1, Math.ceil(height * ratio));
  const context = canvas.getContext("2d")!;
  context.scale(ratio, ratio);
  return context;
}

/** Makes a thing once for each object that the engine has sent. */
export function cached<Source extends object, Rest extends unknown[], Made>(
  make: (source: Source, ...rest: Rest) => Made,
) {
  const known = new WeakMap<Source, Made>();
  return (source: Source, ...rest: Rest) =>
    known.get(source) ?? known.set(source, make(source, ...rest)).get(source)!;
}

const imageOf = cached(({ width, height, rgba }: Raster) => {
  const context = sheet([width, height], 1);
  context.putImageData(new ImageData(new Uint8ClampedArray(rgba), width), 0, 0);
  return context.canvas;
});

export function takePen(context: Context, { colour, width, dash }: Pen) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.lineCap = context.lineJoin = "round";
  context.setLineDash(dash);
}

export function paintFigure(context: Context, { path, fill, pen }: Figure, [x, y]: Pixel) {
  const outline = new Path2D(path);
  context.translate(x, y);
  context.fillStyle = fill;
  context.fill(outline);
  takePen(context, pen);
  if (pen.width > 0) context.stroke(outline);
  context.translate(-x, -y);
}

/** Text with an edge of paper, which keeps it readable over marks. */
export function writeOver(context: Context, text: string, [x, y]: Pixel, colour: string, paper: string) {
  takePen(context, { colour: paper, width: 4, dash: [] });
  context.strokeText(text, x, y);
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

export function elided(context: Context, text: string, width: number) {
  if (context.measureText(text).width <= width) return text;
  const letters = [...text].slice(0, 300);
  while (letters.length > 0 && context.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return letters.length > 3 ? `${letters.join("")}…` : "";
}

function paintRaster(context: Context, raster: Raster, ratio: number) {
  // Its first pixel is centred on the device's first.
  const cell = raster.step / ratio;
  const start = (1 / ratio - cell) / 2;
  context.drawImage(imageOf(raster), start, start, raster.width * cell, raster.height * cell);
}

function trace(path: CanvasPath, pixels: Float32Array, inPairs = false) {
  for (let i = 0; i < pixels.length; i += 2) {
    if (inPairs ? i % 4 === 0 : i === 0) path.moveTo(pixels[i], pixels[i + 1]);
    else path.lineTo(pixels[i], pixels[i + 1]);
  }
}

const sprites = new Map<string, HTMLCanvasElement>();

function spriteOf(symbol: Markers["symbols"][number], ratio: number) {
  const key = JSON.stringify([symbol, ratio]);
  if (sprites.size > 5000) sprites.clear();
  if (!sprites.has(key)) {
    const half = (Math.ceil(symbol.reach * ratio) + 0.5) / ratio;
    const context = sheet([2 * half, 2 * half], ratio);
    paintFigure(context, symbol, [half, half]);
    sprites.set(key, context.canvas);
  }
  return sprites.get(key)!;
}

/** Gives a function that paints those of the next level. A crowd is copied from sprites, which is far quicker, but puts each on a whole pixel. */
function markerPainter(context: Context, { symbols, rows }: Markers, ratio: number) {
  const values = floats(rows);
  const stamps = values.length > 6 * 50 ? symbols.map((symbol) => spriteOf(symbol, ratio)) : undefined;
  let i = 0;
  return (level: number) => {
    for (; i < values.length && values[i + 5] <= level; i += 6) {
      const at: Pixel = [values[i], values[i + 1]];
      if (!(Math.abs(at[0]) + Math.abs(at[1]) < 1e5)) continue;
      context.globalAlpha = values[i + 3];
      const stamp = stamps?.[values[i + 4]];
      if (stamp) {
        const [x, y] = at.map((centre) => (Math.floor(centre * ratio) - (stamp.width >> 1)) / ratio);
        context.drawImage(stamp, x, y, stamp.width / ratio, stamp.height / ratio);
      } else {
        paintFigure(context, symbols[values[i + 4]], at);
      }
    }
    context.globalAlpha = 1;
  };
}

function paintThumbnail(context: Context, { at, side, picture, pen }: Drawing["thumbnails"][number]) {
  const scale = side / Math.max(picture.width, picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  context.imageSmoothingEnabled = scale < 2;
  context.drawImage(imageOf(picture), at[0] - width / 2, at[1] - height / 2, width, height);
  context.imageSmoothingEnabled = true;
  takePen(context, pen);
  context.strokeRect(at[0] - width / 2, at[1] - height / 2, width, height);
}

/** One that finds no room near its place is left out. */
function paintLabels(context: Context, { labels }: Drawing, [width, height]: Pixel, paper: string) {
  const taken: { x: number; y: number; half: number }[] = [];
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const { at, text, colour, size, drop } of labels) {
    if (!(at[0] >= 0 && at[0] <= width && at[1] >= 0 && at[1] <= height)) continue;
    context.font = font(13 * size, true);
    const shown = elided(context, text, 170);
    const half = context.measureText(shown).width / 2;
    const line = 14 * size;
    const x = Math.max(half + 2, Math.min(at[0], width - half - 2));
    const isClear = (y: number) =>
      y > line / 2 &&
      y < height - line / 2 &&
      taken.every((other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > line);
    const y = [0, 0.6, -0.6, 1.1, -1.1].map((lines) => at[1] + drop + lines * line).find(isClear);
    if (y === undefined) continue;
    taken.push({ x, y, half });
    writeOver(context, shown, [x, y], colour, paper);
  }
}

export function paintDrawing(context: Context, drawing: Drawing, size: Pixel, ratio: number, paper: string) {
  for (const raster of [drawing.background, drawing.density]) if (raster) paintRaster(context, raster, ratio);
  for (const { rings, fill } of drawing.patches) {
    context.beginPath();
    for (const ring of rings) trace(context, floats(ring));
    context.fillStyle = fill;
    context.fill("evenodd");
  }
  const paintMarkers = markerPainter(context, drawing.markers, ratio);
  const levels = 8;
  for (let level = 0; level < levels; ++level) {
    for (const lines of drawing.lines) {
      if (lines.level !== level) continue;
      context.beginPath();
      trace(context, floats(lines.pixels), lines.inPairs);
      takePen(context, lines.pen);
      context.stroke();
    }
    for (const thumbnail of drawing.thumbnails)
      if (thumbnail.level === level) paintThumbnail(context, thumbnail);
    paintMarkers(level);
  }
  paintLabels(context, drawing, size, paper);
}
