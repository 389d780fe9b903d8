// Lets a test put a bad network between the page and its server, and lists the drawing requests.

(() => {
  const realFetch = fetch;
  const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));
  let inFlight = 0;
  window.network = { mode: "good", requests: [], mostInFlight: 0 };

  async function delayed(url, options) {
    if (network.mode === "down") throw new TypeError("Failed to fetch");
    // Every other request is overtaken by the next.
    if (network.mode === "slow") await sleep(network.requests.length % 2 ? 120 : 170);
    while (network.mode === "stalled" && !options.signal?.aborted) await sleep(10);
    return realFetch(url, options);
  }

  window.fetch = (url, options) => {
    if (!String(url).includes("/api/")) return realFetch(url, options);
    if (url.endsWith("/draw")) network.requests.push(JSON.parse(options.body));
    network.mostInFlight = Math.max(network.mostInFlight, ++inFlight);
    return delayed(url, options).finally(() => inFlight--);
  };
})();
