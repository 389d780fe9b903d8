// Put into a page before its own scripts, it notes when inputs come and when results are painted.
// It knows only `fetch` and `data-revision`, so it treats the app and the baseline alike.

(() => {
  const blank = () => ({
    began: null, // the first click, key or change
    moved: null, // the latest movement of the pointer
    answered: null, // the input that the latest reply was asked for
    requests: [],
    paints: [], // each result: when its input came, and when it was painted
    changes: [], // when the page changed, after a reply
    frames: [],
  });
  let notes = blank();
  let recording = null; // the frame that is awaited

  window.probe = {
    begin() {
      notes = blank();
      recording = requestAnimationFrame(countFrame);
    },
    end() {
      cancelAnimationFrame(recording);
      recording = null;
      return notes;
    },
    last: () => notes.paints.at(-1),
    isCalm: () => performance.now() - (notes.changes.at(-1) ?? 0) > 250,
  };

  function countFrame(time) {
    notes.frames.push(time);
    recording = requestAnimationFrame(countFrame);
  }

  const on = (types, note) => {
    for (const type of types) addEventListener(type, note, { capture: true, passive: true });
  };
  on(["click", "change", "keydown", "popstate"], ({ timeStamp }) => {
    notes.began ??= timeStamp;
  });
  on(["pointerdown", "pointerrawupdate", "wheel"], ({ timeStamp, buttons, type }) => {
    if (buttons || type === "wheel") notes.moved = timeStamp;
  });

  const realFetch = fetch;
  window.fetch = async (url, options) => {
    if (options?.method !== "POST") return realFetch(url, options);
    // Dash sends a while after the input, so the baseline's request says which input it is for.
    const own = url.includes("_dash") && options.body.match(/"since":([\d.]+)/);
    const input = own ? Number(own[1]) : (notes.moved ?? 0);
    if (recording || !notes.requests.length) notes.requests.push([url, options.body]);
    const response = await realFetch(url, options);
    for (const read of ["json", "blob", "text"]) {
      const realRead = response[read].bind(response);
      response[read] = async () => {
        const value = await realRead();
        notes.answered = input;
        if (read !== "json") afterFrame((time) => notes.changes.push(time));
        return value;
      };
    }
    return response;
  };

  /** A task that is posted while a frame is being made runs once that frame is painted. */
  function afterPaint(note) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      note(performance.now());
      port1.close();
    };
    port2.postMessage(null);
  }
  const afterFrame = (note) => requestAnimationFrame(() => afterPaint(note));

  new MutationObserver(() => {
    const input = notes.answered;
    if (input === notes.paints.at(-1)?.[0]) return; // the same input again is no new result
    if (!recording && notes.paints.length) return;
    afterFrame((time) => {
      if (time - notes.paints.at(-1)?.[1] < 2) notes.paints.pop(); // one frame shows one result
      notes.paints.push([input, time]);
    });
  }).observe(document, { subtree: true, attributeFilter: ["data-revision"] });

  // Only clicks are timed by this, as watching every element would slow a drag.
  const changes = new MutationObserver(() => {
    if (notes.requests.length && notes.answered === null) return;
    afterFrame((time) => notes.changes.push(time));
  });
  window.probe.watch = () => {
    const attributeFilter = ["data-revision", "data-theme", "class", "open", "src"];
    changes.observe(document, { subtree: true, childList: true, attributeFilter });
  };
})();
