// The page's controls: steps, methods, layers, the slider, the pointer and the tasks.

/**
 * A stored view of a 3D scene has only a title and a picture.
 * @typedef {{title: string, picture?: number, caption?: string, layers?: number[], overlay?: number, axes?: Axis[],
 *            probe?: ProbeModel, start?: string, rows?: Rows, shortfall?: string}} Frame
 */
/** @typedef {{at: string, texts: number, images: number, mistakes: Record<number, string>}} Rows */
/** @typedef {{text: string, choices: {text: string, feedback: string, right: boolean}[]}} Question */
/**
 * Captions are HTML that the program has written from a safe subset. All other text is set as text.
 * @typedef {{text: string, action: string, goal?: string, question?: Question, size: Point, layers: [string, boolean][],
 *            methods: {title: string, frames: number[]}[], method: number, slider?: string, stops: string[],
 *            stop: number, formula?: string}} Step
 */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (part("map"));
const slider = /** @type {HTMLInputElement} */ (part("slider"));

let stepNumber = 0;
/** @type {Point | null} As shares of the map's width and height. */
let pointer = null;
/** The map within the canvas, which also holds the axes. */
let mapBox = new DOMRect();

const currentStep = () => lesson.steps[stepNumber];
/** @returns {Frame} */
const currentFrame = () => lesson.assets[currentStep().methods[currentStep().method].frames[currentStep().stop]];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @returns {Drawing[]} */
function shownDrawings() {
  const { layers = [], overlay } = currentFrame();
  const shown = layers.filter((_, i) => currentStep().layers[i][1]);
  return (overlay === undefined ? shown : [...shown, overlay]).map((asset) => lesson.assets[asset]);
}

/** @returns {Surface} */
function clearedSurface() {
  const { axes, picture } = currentFrame();
  const margin = axes?.length ? 30 : 1;
  const [storedWidth, storedHeight] = currentStep().size;
  const width = canvas.clientWidth - margin - (picture === undefined ? 8 : 1);
  const scale = width / storedWidth;
  const height = storedHeight * scale;
  mapBox = new DOMRect(margin, 1, width, height);
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round((height + margin + 1) * devicePixelRatio);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(mapBox.x, mapBox.y);
  return { pen, width, height, scale, marks: Math.sqrt(scale) };
}

/**
 * @param {ProbeModel} model
 * @param {Probe} probe
 * @param {number[]} values
 */
function tellVote(model, { votes, winner, metric, voters }, values) {
  /** @type {TrainingPoints} */
  const { classes } = lesson.assets[model.points];
  const dot = make("span", {}, "● ");
  dot.style.color = classes[winner][1];
  const tally = [...votes].map(([label, count]) => `${Number(count.toPrecision(3))} for ${classes[label][0]}`).join(", ");
  const place = values.map((value) => Number(value.toPrecision(3))).join(", ");
  part("vote").replaceChildren(`Vote at (${place}): `, dot, make("b", { id: "winner", title: values.join(",") }, classes[winner][0]), model.k > 1 ? ` (${tally})` : "");
  if (!model.byHand) return;
  const [a, b, , c, squared] = [...metric, voters[0].squared].map((value) => Number(value.toPrecision(3)));
  part("vote").append(make("br", {}), `M₁₁ = ${a}, M₁₂ = ${Math.abs(b) < 1e-9 * a ? 0 : b}, M₂₂ = ${c}. To the nearest point, d² = ${squared}.`);
}

/**
 * @param {Surface} surface
 * @param {Rows} rows
 * @param {Point} at
 */
function tellRow({ pen, width, scale }, rows, [x, y]) {
  const places = unpackPixels(rows.at, scale);
  const distances = places.map((place) => Math.hypot(place[0] - x, place[1] - y));
  const row = distances.reduce((best, distance, i) => (distance < distances[best] ? i : best), 0);
  if (!(distances[row] < 18)) return;
  [pen.strokeStyle, pen.lineWidth] = ["#1c1f24", 2];
  pen.beginPath();
  pen.arc(places[row][0], places[row][1], 7, 0, 2 * Math.PI);
  pen.stroke();
  const tip = part("tip");
  const image = lesson.assets[rows.images][row];
  tip.replaceChildren(lesson.assets[rows.texts][row], row in rows.mistakes ? `\nTaken for ${rows.mistakes[row]}` : "");
  if (image !== undefined) tip.append(make("img", { src: lesson.assets[image], alt: "" }));
  tip.hidden = false;
  tip.style.left = `${Math.max(0, mapBox.x + (x > width / 2 ? x - tip.offsetWidth - 14 : x + 14))}px`;
  tip.style.top = `${Math.max(0, y - tip.offsetHeight - 10)}px`;
}

function paint() {
  const { picture, probe, rows, axes = [] } = currentFrame();
  const surface = clearedSurface();
  const { pen, width, height } = surface;
  part("tip").hidden = true;
  if (picture !== undefined) {
    pen.drawImage(imageOf(picture).image, 0, 0, width, height);
    part("vote").textContent = "Drag sideways to turn the view.";
    return;
  }
  part("vote").textContent = probe ? "Point at the map, or touch it, to see the vote there." : rows ? "Point at a row, or touch it, to see which it is." : "";
  pen.save();
  pen.rect(0, 0, width, height);
  pen.clip();
  paintDrawings(surface, shownDrawings());
  const place = pointer;
  if (place && probe) {
    const found = probeAt(probe, place);
    paintProbe(surface, probe, found);
    tellVote(probe, found, axes.map(({ from, to }, axis) => from + place[axis] * (to - from)));
  }
  if (place && rows) tellRow(surface, rows, [place[0] * width, place[1] * height]);
  pen.restore();
  paintAxes(surface, axes);
}

function showLegend() {
  /** @type {Map<string, HTMLElement>} */
  const swatches = new Map();
  // Later layers lie lower, as a region's tint does under its class's symbol.
  const entries = shownDrawings().flatMap((drawing) => drawing.legend).sort((first, second) => first.rank - second.rank);
  for (const { text, image } of entries) {
    const swatch = swatches.get(text) ?? make("i", {});
    if (image >= 0) swatch.prepend(make("img", { src: lesson.assets[image], alt: "" }));
    swatches.set(text, swatch);
  }
  part("legend").replaceChildren(...[...swatches].map(([text, swatch]) => make("span", {}, swatch, text)));
}

function showGoal() {
  const { goal, methods } = currentStep();
  part("goal").replaceChildren();
  if (!goal) return;
  const { shortfall } = currentFrame();
  const reachable = methods.some(({ frames }) => frames.some((frame) => lesson.assets[frame].shortfall === ""));
  const state = reachable ? `Not yet. ${shortfall}` : "This goal needs the program itself.";
  part("goal").append(make("b", {}, "Goal. "), goal, make("br", {}), shortfall === "" ? make("b", { className: "right" }, "✓ Reached.") : state);
}

async function showFrame() {
  const step = currentStep();
  const { title, caption = "", picture } = currentFrame();
  slider.value = String(step.stop);
  part("stop").textContent = step.stops[step.stop];
  slider.setAttribute("aria-valuetext", step.stops[step.stop]);
  [...part("methods").children].forEach((button, i) => button.setAttribute("aria-pressed", String(i === step.method)));
  part("heading").replaceChildren(make("b", {}, title), " ", make("span", {}, caption));
  canvas.setAttribute("aria-label", title);
  showLegend();
  showGoal();
  await (picture === undefined ? loadImages(shownDrawings()) : imageOf(picture).loaded);
  paint();
}

/** @param {Question} question */
function ask({ text, choices }) {
  part("question").innerHTML = text;
  const buttons = choices.map((choice) => make("button", { innerHTML: choice.text }));
  choices.forEach(({ right, feedback }, i) =>
    buttons[i].addEventListener("click", () => {
      for (const button of buttons) button.setAttribute("aria-pressed", String(button === buttons[i]));
      part("feedback").innerHTML = feedback;
      part("feedback").prepend(make("b", { className: right ? "right" : "wrong" }, right ? "Right." : "Not quite."));
    }),
  );
  part("question").append(...buttons);
}

/** @param {Step} step */
function showSwitches(step) {
  /** @type {(change: () => void) => () => void} */
  const thenShow = (change) => () => {
    change();
    showFrame();
  };
  part("methods").replaceChildren(...step.methods.map(({ title }, i) => make("button", { onclick: thenShow(() => (step.method = i)) }, title)));
  part("methods").hidden = step.methods.length < 2;
  part("layers").replaceChildren(
    ...step.layers.map((layer) => make("label", {}, make("input", { type: "checkbox", checked: layer[1], onchange: thenShow(() => (layer[1] = !layer[1])) }), layer[0])),
  );
  part("sweep").hidden = step.stops.length < 2;
  part("play").hidden = !step.formula;
  part("formula").innerHTML = step.formula ?? "";
  part("slider-name").textContent = step.slider ?? "";
  slider.max = String(step.stops.length - 1);
}

/** @param {number} number */
function showStep(number) {
  stepNumber = number;
  const step = currentStep();
  part("text").innerHTML = step.text;
  part("action").innerHTML = step.action;
  part("question").replaceChildren();
  part("feedback").replaceChildren();
  if (step.question) ask(step.question);
  showSwitches(step);
  part("count").textContent = `${number + 1} of ${lesson.steps.length}`;
  part("back").toggleAttribute("disabled", number === 0);
  part("next").toggleAttribute("disabled", number + 1 === lesson.steps.length);
  part("stage").style.setProperty("--shape", String(step.size[0] / step.size[1]));
  const [start] = unpackPixels(currentFrame().start ?? "", 1);
  pointer = start ? [start[0] / step.size[0], start[1] / step.size[1]] : null;
  scrollTo(0, 0);
  showFrame();
}

/** @param {Point} place */
function pointAt([across, down]) {
  pointer = [Math.min(Math.max(across, 0), 1), Math.min(Math.max(down, 0), 1)];
  paint();
}

/** @param {number} by */
function turn(by) {
  const step = currentStep();
  step.stop = (step.stop + step.stops.length + by) % step.stops.length;
  showFrame();
}

let turnedAt = 0;

/** @param {PointerEvent} event */
function followPointer(event) {
  const { x, y } = canvas.getBoundingClientRect();
  if (currentFrame().picture === undefined) {
    pointAt([(event.clientX - x - mapBox.x) / mapBox.width, (event.clientY - y - mapBox.y) / mapBox.height]);
  } else if (event.type === "pointerdown") {
    turnedAt = event.clientX;
  } else if (event.buttons && Math.abs(event.clientX - turnedAt) > 24) {
    turn(Math.sign(event.clientX - turnedAt));
    turnedAt = event.clientX;
  }
}

canvas.addEventListener("pointerdown", followPointer);
canvas.addEventListener("pointermove", followPointer);
canvas.addEventListener("keydown", (event) => {
  const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!move) return;
  event.preventDefault();
  const [across, down] = pointer ?? [0.5, 0.5];
  if (currentFrame().picture === undefined) pointAt([across + move[0] / 100, down + move[1] / 100]);
  else turn(move[0]);
});
slider.addEventListener("input", () => {
  currentStep().stop = slider.valueAsNumber;
  showFrame();
});
part("play").addEventListener("click", async () => {
  const step = currentStep();
  part("play").toggleAttribute("disabled", true);
  for (let stop = 0; stop < step.stops.length && step === currentStep(); ++stop) {
    step.stop = stop;
    await showFrame();
    await new Promise((resolve) => setTimeout(resolve, 450));
  }
  part("play").toggleAttribute("disabled", false);
});
part("back").addEventListener("click", () => showStep(stepNumber - 1));
part("next").addEventListener("click", () => showStep(stepNumber + 1));
addEventListener("resize", paint);

document.title = part("title").textContent = lesson.title;
part("steps").hidden = lesson.steps.length < 2;
document.body.classList.toggle("captioned", lesson.steps.some((step) => step.text || step.question || step.goal));
showStep(0);
