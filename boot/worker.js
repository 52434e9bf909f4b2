// Follows the worker's wasm-bindgen glue in one script. The first message is the compiled module.
// It starts synchronously, because only an exception thrown here fires the Worker's `error` event.
addEventListener("message", (event) => wasm_bindgen.initSync({ module: event.data }), { once: true });
