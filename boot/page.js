// Loads the two WASM modules, from the site or from the single file, and starts the page.
"use strict";

{
  const script = document.currentScript;
  /** The query that ties every asset of the site to one build. */
  const build = script instanceof HTMLScriptElement && script.src ? new URL(script.src).search : "";

  /** @param {string} base64 */
  function inflate(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  }

  /** @param {string} name */
  async function load(name) {
    const embedded = document.getElementById(name);
    embedded?.remove();
    const response = embedded ? inflate(embedded.textContent ?? "") : await fetch(name + build);
    if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
    return response.arrayBuffer();
  }

  /** @param {string} name */
  async function compile(name) {
    return WebAssembly.compile(await load(name));
  }

  /** A site may connect only before any bundle is read. A policy cannot be taken back. */
  function seal() {
    if (document.getElementById("seal")) return;
    const policy = document.createElement("meta");
    policy.id = "seal";
    policy.httpEquiv = "Content-Security-Policy";
    policy.content = "connect-src 'none'";
    document.head.append(policy);
  }

  async function start() {
    const [pageModule, workerModule, workerGlue, workerBoot] = await Promise.all([
      compile("mustsee-page_bg.wasm"),
      compile("mustsee-worker_bg.wasm"),
      load("mustsee-worker.js"),
      load("worker.js"),
    ]);

    // A classic Blob worker is the only kind that starts from file://, and it inherits the policy.
    const code = URL.createObjectURL(new Blob([workerGlue, "\n", workerBoot], { type: "text/javascript" }));
    window.mustseeStartWorker = () => {
      seal();
      const worker = new Worker(code, { name: "mustsee" });
      worker.postMessage(workerModule);
      return worker;
    };
    await wasm_bindgen({ module_or_path: pageModule });
  }

  /** @param {unknown} error */
  function showFailure(error) {
    const message = document.createElement("p");
    message.setAttribute("role", "alert");
    message.style.cssText = "max-width: 40em; margin: 4em auto; white-space: pre-line";
    message.textContent =
      "mustsee could not start. It needs a current browser with WebAssembly and its SIMD " +
      `instructions turned on.\n\n${error}`;
    document.body.replaceChildren(message);
    document.body.dataset.state = "failed";
  }

  document.addEventListener("DOMContentLoaded", () => start().catch(showFailure));
}
