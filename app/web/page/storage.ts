// What outlasts the page: the answers, the place in the course, the theme and the student's name.
import { listen, send } from "./engine";

type Key = "answers" | "place" | "theme" | "student";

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
export function resume(start: { course?: boolean }) {
  send("start", { ...start, place: location.hash.slice(1) || (start.course ? recall("place") : "") });
  if (recall("answers")) send("answers", recall("answers"));
  let isFirst = true;
  listen(({ answers, lesson }) => {
    if (answers !== undefined) answersAreKept = remember("answers", answers);
    if (lesson) keepPlace(lesson.place, isFirst);
    if (lesson === null && location.hash) history.pushState(null, "", "#");
    if (lesson !== undefined) isFirst = false;
  });
  addEventListener("popstate", () => send("go", location.hash.slice(1)));
  // Another tab's answers join ours, so that neither writes over the other's.
  addEventListener(
    "storage",
    ({ key, newValue }) => key === "plml answers" && newValue && send("answers", newValue),
  );
}
