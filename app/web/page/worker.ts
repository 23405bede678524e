// Runs the compiled session. engine/browser.cpp is the other side of these calls.
import { encode } from "@msgpack/msgpack";
import createEngine from "engine";
import type { Message } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(pointer: number): void;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(pointer: number): void;
  engine_create(suspends: boolean): number;
  engine_receive(engine: number, bytes: number, size: number): void;
  engine_poll(engine: number): number;
  engine_run: (engine: number, task: number) => void;
}

const stackBytes = 2 << 20;
const inbox: Message[] = [];
let wasm: Exports;
let engine = 0;
let mainStack = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
let woken = false;
let heardAt = 0;
let flag: string | undefined;

// Unlike a timer, a message comes without delay, and yet after the page's own.
const turns = new MessageChannel();
const waiting: (() => void)[] = [];
turns.port1.onmessage = () => waiting.shift()?.();
function later(run: () => void) {
  waiting.push(run);
  turns.port2.postMessage(null);
}

const bytesAt = (pointer: number, size?: number) => new Uint8Array(wasm.memory.buffer, pointer, size);

function serve() {
  woken = false;
  wasm._emscripten_stack_restore(mainStack);
  for (const message of inbox.splice(0)) {
    heardAt = performance.now();
    const bytes = encode(message, { ignoreUndefined: true });
    const pointer = wasm.malloc(bytes.length);
    bytesAt(pointer).set(bytes);
    wasm.engine_receive(engine, pointer, bytes.length);
    wasm.free(pointer);
  }
  const wait = wasm.engine_poll(engine);
  clearTimeout(timer);
  if (wait >= 0) timer = setTimeout(wake, Math.ceil(wait));
}

function wake() {
  if (woken || !engine) return;
  woken = true;
  later(serve);
}

async function runJob(task: number) {
  wasm._emscripten_stack_restore(mainStack);
  const stack = wasm.malloc(stackBytes);
  if (!stack) throw new Error("Out of memory.");
  wasm._emscripten_stack_restore((stack + stackBytes) & ~15);
  await WebAssembly.promising(wasm.engine_run)(engine, task);
  wasm._emscripten_stack_restore(mainStack);
  wasm.free(stack);
}

const pause = (milliseconds: number) =>
  new Promise<void>((resume) => (milliseconds > 0 ? setTimeout(resume, milliseconds) : later(resume)));

const provided = {
  page_wake: wake,
  page_has_spoken() {
    if (inbox.length > 0 || !flag) return inbox.length > 0;
    try {
      const request = new XMLHttpRequest();
      request.open("GET", flag, false);
      request.send();
      return false;
    } catch {
      // Only once, in case a browser refuses all such requests.
      flag = undefined;
      return true;
    }
  },
  page_start: (task: number) => later(() => void runJob(task).catch(reportError)),
  page_post(pointer: number, size: number) {
    const bytes = bytesAt(pointer, size).slice();
    postMessage(bytes, { transfer: [bytes.buffer] });
  },
  page_decode(pointer: number, size: number, name: number, text: number) {
    try {
      const encoding = new TextDecoder().decode(bytesAt(name, bytesAt(name).indexOf(0)));
      const decoded = new TextDecoder(encoding, { fatal: true }).decode(bytesAt(pointer, size));
      return new TextEncoder().encodeInto(decoded, bytesAt(text, 3 * size)).written;
    } catch {
      return -1;
    }
  },
};

async function start(base64: string) {
  const { body } = await fetch(`data:;base64,${base64}`);
  const unpacked = body?.pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compileStreaming(
    new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }),
  );
  const { Suspending } = WebAssembly;
  await createEngine({
    instantiateWasm(imports, done) {
      Object.assign(imports.env, provided, Suspending && { page_pause: new Suspending(pause) });
      const instance = new WebAssembly.Instance(module, imports);
      wasm = instance.exports as unknown as Exports;
      done(instance);
    },
  });
  mainStack = wasm.emscripten_stack_get_current();
  engine = wasm.engine_create(Suspending !== undefined);
  wake();
}

onmessage = ({ data }: MessageEvent<string | Message>) => {
  if (typeof data === "string") return void start(data).catch(reportError);
  if (data.topic && data.topic === inbox.at(-1)?.topic) inbox.pop();
  inbox.push(data);
  flag = data.flag;
  // A stream of them is heard no more often than a screen can show.
  if (data.topic && performance.now() < heardAt + 16) setTimeout(wake, 16);
  else wake();
};
