// The page's end of the line to the worker, and the state that comes down it.
import { decode } from "@msgpack/msgpack";
import type { Message, Messages, State } from "./protocol";

export const state: Partial<State> = {};
const listeners = new Set<(changes: Partial<State>) => void>();

let sent = 0;
let flag: string | undefined;

export function send<Name extends keyof Messages>(name: Name, value: Messages[Name], topic?: string) {
  document.body.dataset.idle = "false";
  // Merely moving the pointer is not worth starting a job again.
  if (!WebAssembly.Suspending && topic !== "hover") {
    if (flag) URL.revokeObjectURL(flag);
    flag = URL.createObjectURL(new Blob(["."]));
  }
  worker.postMessage({ number: ++sent, name, value, topic, flag } satisfies Message);
}

export const use = (id: string, value: number | string | null = null) =>
  send("use", { id, value }, typeof value === "number" ? id : undefined);

/** Whether the state has heard of everything that was sent. */
export const isCurrent = () => state.handled === sent;

/** Gives the way to stop. */
export function listen(listener: (changes: Partial<State>) => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** The page's own changes take the same way as the engine's. */
export function change(changes: Partial<State>) {
  Object.assign(state, changes);
  for (const listener of listeners) listener(changes);
}

worker.onmessage = ({ data }: MessageEvent<Uint8Array>) => change(decode(data) as Partial<State>);
worker.onerror = ({ message }) => {
  worker.terminate();
  const title = `The page has stopped: ${message} Reload it to go on.`;
  change({ slots: { notice: [{ kind: "error", id: "stopped", title }] } });
};
