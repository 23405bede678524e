// What the page and the engine tell each other. Positions are in CSS pixels, unless they are called places.

export type Pixel = [number, number];
export type Place = [number, number, number];

export interface Messages {
  start: { place: string };
  resize: { size: Pixel; ratio: number; dark: boolean };
  point: {
    what: "press" | "move" | "release" | "cancel" | "rest";
    at: Pixel;
    button: number;
    shift: boolean;
    control: boolean;
    finger: boolean;
  };
  zoom: { at: Pixel; factor: number };
  key: { key: string; shift: boolean; alt: boolean };
  use: { id: string; value: number | string | null };
  grab: string;
  class: number;
  select: number;
  go: string;
  choose: number;
  answers: string;
  forget: null;
  "hand in": string;
  open: { name: string; bytes: Uint8Array }[];
}

export interface Message {
  number: number;
  name: keyof Messages;
  value: Messages[keyof Messages];
  /** Of two waiting messages in a row with the same topic, only the newer one counts. */
  topic?: string;
  /** The address of a blob that the page revokes with its next command. It is the one thing that a busy worker can see change. */
  flag?: string;
}

export interface Pen {
  colour: string;
  width: number;
  dash: number[];
}
export interface Figure {
  path: string;
  fill: string;
  pen: Pen;
}
export interface Raster {
  width: number;
  height: number;
  step: number;
  rgba: Uint8Array;
}
export interface Markers {
  symbols: (Figure & { reach: number })[];
  /** Floats: x, y, z, opacity, symbol and level. */
  rows: Uint8Array;
}

export interface Drawing {
  background: Raster | null;
  density: Raster | null;
  markers: Markers;
  patches: { rings: Uint8Array[]; fill: string }[];
  lines: { pixels: Uint8Array; pen: Pen; level: number; inPairs: boolean }[];
  thumbnails: { at: Pixel; side: number; picture: Raster; pen: Pen; level: number }[];
  labels: { at: Pixel; text: string; colour: string; size: number; drop: number }[];
}

export interface Solid {
  markers: Markers;
  segments: { width: number; places: Uint8Array; colours: Uint8Array }[];
  surfaces: {
    places: Uint8Array;
    normals: Uint8Array;
    colours: Uint8Array;
    triangles: Uint8Array;
    opacity: number;
    back: string | null;
  }[];
  planes: { corners: Uint8Array; texturePlaces: Uint8Array; picture: Raster; solid: boolean }[];
}

interface Placed {
  name: string;
  at: Pixel;
  size: Pixel;
  title: string;
  caption: string;
}

export interface MapTile extends Placed {
  kind: "map";
  box: [number, number, number, number];
  axes: { name: string; ticks: [number, string][] }[];
  outline: Pixel[];
  problem: string;
  overlay: Drawing;
  picture: { size: Pixel; ratio: number; model: number; transform: [...Pixel, ...Pixel, ...Pixel] } | null;
}

export interface VolumeTile extends Placed {
  kind: "volume";
  camera: { position: Place; focus: Place; up: Place; angle: number };
  box: [Place, Place];
  axes: { name: string; middle: Pixel; outward: Pixel; angle: number; ticks: [Pixel, string][] }[];
  overlays: Drawing[];
  handles: Record<"slide" | "tilt", Pixel> | null;
}

export type Tile = MapTile | VolumeTile | (Placed & { kind: "waiting" });

export interface LegendEntry {
  text: string;
  label: number;
  hidden: boolean;
  width: number;
  low: string;
  high: string;
  figures: Figure[];
}

export interface Palette {
  paper: string;
  ink: string;
  muted: string;
  highlight: string;
}

interface Look {
  id: string;
  title: string;
  help: string;
  enabled: boolean;
  icon: string;
  key: string;
}
export type Button = Look & { kind: "button" | "toggle"; on?: boolean; dot?: string };
export type Score = Look & { kind: "score"; on: boolean; share: number; shown: string; awaited: boolean };
export type Range = Look & {
  kind: "range";
  position: number;
  last: number;
  shown: string;
  symbol?: string;
  typed?: boolean;
};
export type Control =
  | Button
  | Score
  | Range
  | (Look & { kind: "check"; on: boolean })
  | (Look & { kind: "choice"; options: string[]; chosen: number })
  | { kind: "heading" | "note" | "error"; id: string; title: string };

export interface Tally {
  place: string;
  tasks: number;
  done: number;
}
export interface Outline extends Tally {
  title: string;
  steps: (Tally & { mistaken?: boolean })[];
}
export interface Question {
  text: string;
  first: number;
  choices: { text: string; feedback: string; right: boolean }[];
}
export interface Lesson {
  outline: Outline;
  step: number;
  place: string;
  text: string;
  action: string;
  goal: { text: string; reached: boolean; shortfall: string } | null;
  question: Question | null;
}

/** The engine sends the keys that have changed. Its HTML has all of the user's text escaped. */
export interface State {
  handled: number;
  idle: boolean;
  title: string;
  unsaved: boolean;
  fileLimit: number;
  slots: Partial<Record<string, Control[]>>;
  tiles: Tile[];
  legend: LegendEntry[];
  palette: Palette;
  tool: { name: string; radius: number };
  probe: string[];
  selection: string[];
  /** For the notebook that holds the page, if there is one. */
  choices: { selection: number[]; settings?: Record<string, unknown> };
  formula: { parts: { html: string; meaning: string }[]; remark: string } | null;
  course: Outline[];
  lesson: Lesson | null;
  answers: string;
  answered: boolean;
  finished: boolean;
  tooltip: { at: Pixel; html: string } | null;
  file: { name: string; bytes: Uint8Array };
  [part: `map${string}`]: Drawing | undefined;
  [part: `volume${string}`]: Solid | null | undefined;
}

/** Packed numbers may start at any byte, so these copy them. */
export const floats = (bytes: Uint8Array) => new Float32Array(bytes.slice().buffer);
export const integers = (bytes: Uint8Array) => new Uint32Array(bytes.slice().buffer);
