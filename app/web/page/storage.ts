// What outlasts the page: the answers, the place in the course, the theme and the student's name.
import { listen, send, state } from "./engine";

type Key = `answers${string}` | "place" | "theme" | "student";

/** A browser may refuse storage, as in a sandboxed frame. */
export function recall(key: Key) {
  try {
    return localStorage.getItem(`plml ${key}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(key: Key, value: string) {
  try {
    localStorage.setItem(`plml ${key}`, value);
    return true;
  } catch {
    return false;
  }
}

export let answersAreKept = true;

function keepPlace(place: string, isFirst: boolean) {
  // A lesson that is not of the course has no name.
  if (!place.startsWith("/")) remember("place", place);
  if (location.hash === `#${place}` || location.protocol === "about:") return;
  history[isFirst ? "replaceState" : "pushState"](null, "", `#${place}`);
}

/** Starts the engine where the student left off, and keeps all that they do from then on. */
export function resume(start: { course?: boolean; lesson?: string }) {
  // Two lessons of a teacher's may have the same title, and so each has a drawer of its own.
  const fingerprint = start.lesson
    ?.split("")
    .reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0);
  const drawer = `answers${fingerprint ?? ""}` as const;
  // First, since a step may open with what the student has painted.
  if (recall(drawer)) send("answers", recall(drawer));
  send("start", { ...start, place: location.hash.slice(1) || (start.course ? recall("place") : "") });

  let [isFirst, isAsking] = [true, false];
  listen(({ answers, lesson, slots }) => {
    if (answers !== undefined) answersAreKept = remember(drawer, answers);
    if (lesson) keepPlace(lesson.place, isFirst);
    if (lesson === null && location.hash) history.pushState(null, "", "#");
    if (lesson !== undefined) isFirst = false;
    // The student was asked about unsaved points, and chose to stay.
    if (slots?.ask?.length === 0 && isAsking && state.lesson) keepPlace(state.lesson.place, false);
    isAsking = Boolean(state.slots?.ask?.length);
  });
  addEventListener("popstate", () => send("go", location.hash.slice(1)));
  // Another tab's answers join ours, so that neither writes over the other's.
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== `plml ${drawer}` || !newValue) return;
    if ((JSON.parse(newValue) as { answers: unknown[] }).answers.length > 0) send("answers", newValue);
    else send("forget", null);
  });
  addEventListener("beforeunload", (event) => !answersAreKept && state.answered && event.preventDefault());
}
