/**
 * Runs in the page, and holds back what a busy machine delays: a followed link, the worker and the store of work.
 * A test that reads the page without waiting then fails far more often.
 */
export function lag(milliseconds) {
  const pause = () => new Promise((resolve) => setTimeout(resolve, milliseconds));
  window.addEventListener("hashchange", (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    pause().then(() => window.dispatchEvent(new Event("hashchange")));
  });
  const calls = [[Worker.prototype, "postMessage"]];
  // A new tab is blank at first, and has no `crypto.subtle`.
  if (crypto.subtle) calls.push([crypto.subtle, "digest"]);
  for (const [owner, name] of calls) {
    const original = owner[name];
    owner[name] = function (...parameters) {
      return pause().then(() => original.apply(this, parameters));
    };
  }
}
