// All that differs between a browser and Node. Node's modules are not imported, so a bundler sees none.

const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");

/**
 * @param {URL} url
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function readFile(url) {
  if (threads) return process.getBuiltinModule("node:fs/promises").readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Node 20 keeps relaxed SIMD behind a flag, which is set only while no other code can run.
 * @param {BufferSource} bytes
 */
export async function compileRelaxed(bytes) {
  if (!threads || !process.versions.node.startsWith("20.") || WebAssembly.validate(bytes))
    return WebAssembly.compile(bytes);
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--experimental-wasm-relaxed-simd");
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    setFlagsFromString("--no-experimental-wasm-relaxed-simd");
  }
}

/**
 * Node runs on for a worker only while that is kept alive.
 * @param {(message: any) => void} hear
 * @param {(error: Error) => void} fail
 * @returns {{post(message: object): void, keepAlive(isNeeded: boolean): void, end(): void}}
 */
export function startWorker(hear, fail) {
  if (threads) {
    // The flags of its program, such as `--input-type`, need not suit it.
    const worker = new threads.Worker(new URL(/* @vite-ignore */ "worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", hear).on("error", fail);
    return {
      post: (message) => worker.postMessage(message),
      keepAlive: (isNeeded) => (isNeeded ? worker.ref() : worker.unref()),
      end: () => void worker.terminate(),
    };
  }
  // Bundlers look for just this form.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = ({ message }) => fail(new Error(`the engine's worker failed: ${message ?? "it did not load"}`));
  return { post: (message) => worker.postMessage(message), keepAlive() {}, end: () => worker.terminate() };
}
