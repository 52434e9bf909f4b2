// What only the hosted site does: keep itself for offline use, and fetch a bundle that a link names.
"use strict";

{
  /** @type {RequestInit} */
  const anonymous = { credentials: "omit", referrerPolicy: "no-referrer", cache: "no-store" };

  /**
   * A browser hides why a request failed. One that needs no CORS tells whether the host answers at all.
   * @param {URL} url
   * @param {AbortSignal} signal
   */
  async function explain(url, signal) {
    const answers = await fetch(url, { ...anonymous, method: "HEAD", mode: "no-cors", signal }).catch(
      () => null,
    );
    if (answers) {
      return (
        `${url.host} answers, but does not let other sites read this address (CORS). Its owner can send ` +
        "Access-Control-Allow-Origin; or download the bundle yourself and drop it here."
      );
    }
    if (location.protocol === "https:" && url.protocol === "http:") {
      return "A page on https may not fetch from plain http. Download the bundle yourself and drop it here.";
    }
    return `${url.host} could not be reached. Check the network, any VPN, and the host's certificate.`;
  }

  /** @param {URL} url @param {number} status */
  function refusal(url, status) {
    if (status === 404 || status === 410)
      return `${url.host} has no such file (HTTP ${status}). It may have been removed.`;
    if (status === 401 || status === 403) {
      return `${url.host} wants a login (HTTP ${status}), and mustsee sends none. Download the bundle yourself and drop it here.`;
    }
    return `${url.host} answered with HTTP ${status}.`;
  }

  window.mustseeFetch = async (address, signal, onProgress) => {
    const url = new URL(address);
    const response = await fetch(url, { ...anonymous, signal }).catch(() => null);
    if (!response) throw new Error(await explain(url, signal));
    if (!response.ok) throw new Error(refusal(url, response.status));

    const total = Number(response.headers.get("Content-Length"));
    let done = 0;
    const counter = new TransformStream({
      transform(chunk, controller) {
        done += chunk.length;
        onProgress(done, done > total ? 0 : total);
        controller.enqueue(chunk);
      },
    });
    // The browser keeps a large Blob on disk.
    const bytes = await new Response(response.body?.pipeThrough(counter)).blob().catch(() => null);
    if (!bytes) {
      throw new Error(
        `The download from ${url.host} broke off, or the browser has no room for it. Try again, or download it yourself.`,
      );
    }
    return new File([bytes], url.pathname.split("/").pop() || url.host);
  };

  // Plain http has no service workers. The site then works, but not offline.
  addEventListener("load", () => navigator.serviceWorker?.register("offline.js").catch(() => {}));
}
