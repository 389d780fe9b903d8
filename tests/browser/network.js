// Lets a test put a bad network between the page and its server, and lists the drawing requests.

(() => {
  const realFetch = fetch;
  const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));
  window.network = { mode: "good", requests: [] };
  window.fetch = async (url, options) => {
    if (!String(url).includes("/api/")) return realFetch(url, options);
    if (url.endsWith("/draw")) network.requests.push(JSON.parse(options.body));
    if (network.mode === "down") throw new TypeError("Failed to fetch");
    if (network.mode === "slow") await sleep(120);
    while (network.mode === "stalled" && !options.signal?.aborted) await sleep(10);
    return realFetch(url, options);
  };
})();
