// The canvas: it shows the tiles, and passes the pointer and the keys on.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Html, pressShortcut } from "./controls";
import { change, isCurrent, listen, send, state } from "./engine";
import { paintLegend } from "./legend";
import { sheet } from "./marks";
import type { Messages, Pixel, State } from "./protocol";
import { paintTiles, type RenderVolume } from "./tiles";

/** More would cost a phone much time, and hardly show. */
const pixelRatio = () => Math.min(devicePixelRatio, 2);
let renderVolume: RenderVolume | undefined;
let room: Pixel = [0, 0];

/** Its script is large, and so is not even parsed until it is needed. */
function start3d() {
  const { textContent } = document.getElementById("volume")!;
  document.body.append(Object.assign(document.createElement("script"), { textContent }));
  return volumeRenderer();
}

export function pictureAsPng(): Promise<Blob | null> {
  const { legend = [], palette } = state as State;
  const height = paintLegend(sheet([1, 1], 1), legend, room[0], palette);
  const context = sheet([room[0], room[1] + height], 2);
  paintTiles(context, state as State, 2, renderVolume);
  context.translate(0, room[1]);
  paintLegend(context, legend, room[0], palette);
  return new Promise((done) => context.canvas.toBlob(done));
}

/** Repaints the canvas for the next frame of the screen, whenever its tiles change. */
function keepPainted(canvas: HTMLCanvasElement) {
  let [isDue, isStale] = [false, false];
  const paint = () => {
    isDue = false;
    const { tiles = [] } = state;
    if (isStale && tiles.length > 0) {
      isStale = false;
      const [width, height] = room.map((side) => Math.round(side * pixelRatio()));
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      if (tiles.some(({ kind }) => kind === "volume")) renderVolume ??= start3d();
      paintTiles(canvas.getContext("2d")!, state as State, pixelRatio(), renderVolume);
      const [first] = tiles;
      if (first.kind === "map" && first.picture) canvas.dataset.model = String(first.picture.model);
    }
    document.body.dataset.idle = String(state.idle === true && isCurrent());
  };
  return listen((changes) => {
    isStale ||= Object.keys(changes).some((key) => /^(tiles|palette|map|volume)/.test(key));
    if (!isDue) requestAnimationFrame(paint);
    isDue = true;
  });
}

function followPointer(canvas: HTMLCanvasElement) {
  const pressed = new Map<number, Pixel>();
  let isPinching = false;
  let rest: ReturnType<typeof setTimeout> | undefined;
  const point = (
    what: Messages["point"]["what"],
    event: PointerEvent,
    at: Pixel = [event.offsetX, event.offsetY],
  ) =>
    send(
      "point",
      {
        what,
        at,
        button: event.button,
        shift: event.shiftKey,
        control: event.ctrlKey || event.metaKey,
        finger: event.pointerType === "touch",
      },
      (what === "move" || what === "rest") && pressed.size === 0 ? "hover" : undefined,
    );
  const endRest = () => {
    clearTimeout(rest);
    if (state.tooltip) change({ tooltip: null });
  };
  const spread = () => {
    const [[x1, y1], [x2, y2]] = pressed.values();
    return { at: [(x1 + x2) / 2, (y1 + y2) / 2] as Pixel, gap: Math.max(1, Math.hypot(x1 - x2, y1 - y2)) };
  };

  canvas.onpointerdown = (event) => {
    endRest();
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, [event.offsetX, event.offsetY]);
    isPinching = pressed.size > 1;
    point(isPinching ? "cancel" : "press", event);
  };
  canvas.onpointermove = (event) => {
    endRest();
    const at: Pixel = [event.offsetX, event.offsetY];
    const before = pressed.size > 1 ? spread() : undefined;
    if (pressed.has(event.pointerId)) pressed.set(event.pointerId, at);
    if (before) send("zoom", { at: before.at, factor: spread().gap / before.gap });
    if (!isPinching) point("move", event);
    if (pressed.size === 0) rest = setTimeout(() => point("rest", event, at), 450);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    pressed.delete(event.pointerId);
    point(event.type === "pointerup" && !isPinching ? "release" : "cancel", event);
    isPinching &&= pressed.size > 0;
  };
  canvas.onpointerleave = endRest;
  // A quick stroke would count as a fling, and the next tap would only stop that.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  canvas.oncontextmenu = (event) => event.preventDefault();
  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    send("zoom", {
      at: [event.offsetX, event.offsetY],
      factor: 1.2 ** Math.max(-3, Math.min(3, -event.deltaY / 100)),
    });
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

function pressKey(event: KeyboardEvent) {
  const key = event.key === "=" ? "+" : event.key;
  if (event.ctrlKey || event.metaKey) return;
  if (/^(Arrow.*|Page.*|Enter|\+|-)$/.test(key))
    send("key", { key, shift: event.shiftKey, alt: event.altKey });
  else if (!pressShortcut(key)) return;
  event.preventDefault();
}

/** A ring as large as the brush. */
function cursorFor({ name, radius }: State["tool"]) {
  if (radius === 0) return name === "select" ? "default" : "crosshair";
  const half = Math.min(radius, 62) + 1;
  const ring = `<svg xmlns="http://www.w3.org/2000/svg" width="${2 * half}" height="${2 * half}"><circle cx="50%" cy="50%" r="${half - 1}" fill="none" stroke="gray" stroke-width="1.5"/></svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(ring)}") ${half} ${half}, crosshair`;
}

export function Picture({ dark }: { dark: boolean }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    followPointer(canvas.current!);
    return keepPainted(canvas.current!);
  }, []);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      room = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      Object.assign(canvas.current!.style, { width: `${room[0]}px`, height: `${room[1]}px` });
      send("resize", { size: room, ratio: pixelRatio(), dark }, "resize");
    });
    observer.observe(canvas.current!.parentElement!);
    return () => observer.disconnect();
  }, [dark]);

  const { tiles = [], tool, tooltip } = state;
  const [first] = tiles;
  const problem = first?.kind === "map" ? first.problem : "";
  // Enter acts at the middle of the map.
  const aim = first?.kind === "map" && {
    left: first.box[0] + first.box[2] / 2,
    top: first.box[1] + first.box[3] / 2,
  };
  const side = (at: number, length: number) => (at > length / 2 ? "calc(-100% - 12px)" : "12px");
  return (
    <div class={tiles.length > 1 ? "picture several" : "picture"}>
      <canvas
        ref={canvas}
        tabIndex={0}
        role="application"
        onKeyDown={pressKey}
        style={{ cursor: tool && cursorFor(tool) }}
        aria-label={`Picture: ${tiles.map(({ title }) => title).join("; ")}. Arrow keys move it, plus and minus zoom, and Enter uses the tool at its centre.`}
      />
      {aim && <span class="aim" style={aim} />}
      {problem && <p class="problem">{problem}</p>}
      {!first && <p class="problem">Training…</p>}
      {tooltip?.html && (
        <Html
          class="tooltip"
          html={tooltip.html}
          style={{
            left: tooltip.at[0],
            top: tooltip.at[1],
            translate: `${side(tooltip.at[0], room[0])} ${side(tooltip.at[1], room[1])}`,
          }}
        />
      )}
    </div>
  );
}
