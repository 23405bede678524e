// Paints the maps and the 3D views, each with its heading and its axes.
import { cached, type Context, elided, font, paintDrawing, sheet, takePen, writeOver } from "./marks";
import type { Drawing, MapTile, Palette, Pixel, State, Tile, VolumeTile } from "./protocol";

/** A canvas of its own, so that moving the probe only copies it. */
const layerOf = cached((drawing: Drawing, size: Pixel, ratio: number, paper: string) => {
  const context = sheet(size, ratio);
  paintDrawing(context, drawing, size, ratio, paper);
  return context.canvas;
});

function paintHeading(context: Context, { title, caption, size }: Tile, indent: number, palette: Palette) {
  context.textAlign = "left";
  context.textBaseline = "middle";
  context.font = font(13, true);
  let left = Math.max(4, Math.min(indent, size[0] - context.measureText(title).width - 4));
  for (const [text, bold] of [
    [title, true],
    [caption, false],
  ] as const) {
    context.font = font(13, bold);
    const shown = elided(context, text, size[0] - left - 4);
    writeOver(context, shown, [left, 12], bold ? palette.ink : palette.muted, palette.paper);
    left += context.measureText(shown).width + 12;
  }
}

function line(context: Context, from: Pixel, to: Pixel) {
  context.beginPath();
  context.moveTo(...from);
  context.lineTo(...to);
  context.stroke();
}

function writeName(context: Context, name: string, at: Pixel, angle: number, room: number, palette: Palette) {
  context.save();
  context.translate(...at);
  context.rotate(angle);
  context.font = font();
  context.textAlign = "center";
  context.fillStyle = palette.ink;
  context.fillText(elided(context, name, room), 0, 0);
  context.restore();
}

function startTicks(context: Context, palette: Palette) {
  takePen(context, { colour: palette.muted, width: 1, dash: [] });
  context.fillStyle = palette.muted;
  context.font = font(12);
  context.textAlign = "center";
  context.textBaseline = "middle";
}

function paintMapAxes(context: Context, { box: [left, , width, height], axes }: MapTile, palette: Palette) {
  startTicks(context, palette);
  context.globalAlpha = 0.6;
  context.strokeRect(-0.5, -0.5, width + 1, height + 1);
  context.globalAlpha = 1;
  if (axes.length === 0) return;
  for (const [x, text] of axes[0].ticks) {
    line(context, [x, height], [x, height + 4]);
    context.fillText(text, x, height + 14);
  }
  context.textAlign = "right";
  for (const [y, text] of axes[1].ticks) {
    line(context, [0, y], [-4, y]);
    context.fillText(text, -7, y);
  }
  writeName(context, axes[0].name, [width / 2, height + 30], 0, width, palette);
  writeName(context, axes[1].name, [12 - left, height / 2], -Math.PI / 2, height, palette);
}

function paintMap(context: Context, tile: MapTile, state: State, ratio: number) {
  const { palette } = state;
  const [left, top, width, height] = tile.box;
  paintHeading(context, tile, left, palette);
  context.translate(left, top);
  paintMapAxes(context, tile, palette);
  context.beginPath();
  context.rect(0, 0, width, height);
  context.clip();
  const { picture } = tile;
  const [fields, marks] = ["fields", "marks"].map((part) => state[`${tile.name} ${part}` as `map${string}`]);
  if (picture && fields && marks) {
    context.save();
    context.transform(...picture.transform);
    paintDrawing(context, fields, picture.size, picture.ratio, palette.paper);
    const layer = layerOf(marks, picture.size, picture.ratio, palette.paper);
    context.drawImage(layer, 0, 0, layer.width / picture.ratio, layer.height / picture.ratio);
    context.restore();
  }
  paintDrawing(context, tile.overlay, [width, height], ratio, palette.paper);
  context.beginPath();
  for (const corner of tile.outline) context.lineTo(...corner);
  context.closePath();
  takePen(context, { colour: palette.ink, width: 1.2, dash: [5, 3] });
  context.stroke();
}

function paintVolumeAxes(context: Context, { axes, size }: VolumeTile, palette: Palette) {
  for (const { name, middle, outward, angle, ticks } of axes) {
    const beyond = ([x, y]: Pixel, by: number, margin = 0): Pixel => [
      Math.max(margin, Math.min(x + by * outward[0], size[0] - margin)),
      Math.min(y + by * outward[1], size[1] - 7),
    ];
    startTicks(context, palette);
    let reach = 0;
    for (const [at, text] of ticks) {
      if (at[0] < 0 || at[0] > size[0] || at[1] > size[1]) continue;
      const { width } = context.measureText(text);
      const half = (Math.abs(outward[0]) * width + Math.abs(outward[1]) * 14) / 2;
      line(context, at, beyond(at, 5));
      context.fillText(text, ...beyond(at, 7 + half, width / 2));
      reach = Math.max(reach, 2 * half);
    }
    writeName(context, name, beyond(middle, reach + 18, 7), angle, 300, palette);
  }
}

function paintHandles(context: Context, { slide, tilt }: Record<"slide" | "tilt", Pixel>, palette: Palette) {
  takePen(context, { colour: palette.highlight, width: 2, dash: [] });
  line(context, slide, tilt);
  context.beginPath();
  context.arc(...tilt, 6, 0, 2 * Math.PI);
  context.fillStyle = palette.paper;
  context.fill();
  context.stroke();
  context.fillStyle = palette.highlight;
  context.fillRect(slide[0] - 6, slide[1] - 6, 12, 12);
  context.font = font(13, true);
  context.textAlign = "left";
  for (const [text, [x, y]] of Object.entries({ slide, tilt }))
    writeOver(context, text, [x + 11, y], palette.highlight, palette.paper);
}

/** Gives a picture of the tile, or the reason why there is none. */
export type RenderVolume = (tile: VolumeTile, state: State, ratio: number) => HTMLCanvasElement | string;

export function paintTiles(context: Context, state: State, ratio: number, renderVolume?: RenderVolume) {
  const { palette } = state;
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.fillStyle = palette.paper;
  context.fillRect(0, 0, context.canvas.width / ratio, context.canvas.height / ratio);
  for (const tile of state.tiles) {
    context.save();
    context.translate(...tile.at);
    if (tile.kind === "map") paintMap(context, tile, state, ratio);
    if (tile.kind === "volume" && renderVolume) {
      const picture = renderVolume(tile, state, ratio);
      context.beginPath();
      context.rect(0, 0, ...tile.size);
      context.clip();
      if (typeof picture !== "string") context.drawImage(picture, 0, 0, ...tile.size);
      paintVolumeAxes(context, tile, palette);
      for (const overlay of tile.overlays) paintDrawing(context, overlay, tile.size, ratio, palette.paper);
      if (tile.handles) paintHandles(context, tile.handles, palette);
      paintHeading(context, typeof picture === "string" ? { ...tile, title: picture } : tile, 12, palette);
    }
    context.restore();
  }
}
