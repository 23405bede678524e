// What bundle.mjs, the page's other scripts and the browser provide.
/* eslint-disable no-var -- Only a var is a member of the window. */

declare const WORKER: string;
/** From boot.ts. */
declare var worker: Worker;
/** From volume.ts, once that has run. */
declare var volumeRenderer: () => import("./tiles").RenderVolume;
declare const ICONS: Record<string, string>;

declare module "engine" {
  export default function createEngine(options: {
    instantiateWasm(
      imports: { env: WebAssembly.ModuleImports },
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<unknown>;
}

declare namespace WebAssembly {
  const Suspending: (new (pause: (milliseconds: number) => Promise<void>) => ImportValue) | undefined;
  function promising<Parameters extends unknown[]>(
    run: (...given: Parameters) => void,
  ): (...given: Parameters) => Promise<void>;
}
