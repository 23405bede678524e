// What bundle.mjs and the browser provide.

declare const WORKER: string;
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
