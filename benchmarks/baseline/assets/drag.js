// Drags the start, or the last point. One request is in flight, and the latest input wins.

let scene = null;
let [flying, wanted] = [true, false];

const plot = () => document.querySelector(".js-plotly-plot");

function send() {
  if (flying || !wanted) return;
  [flying, wanted] = [true, false];
  window.dash_clientside.set_props("scene", { data: scene });
}

window.answered = () => {
  flying = false;
  send();
};

window.show = (next, since = performance.now()) => {
  scene = { ...next, since };
  wanted = true;
  send();
};

window.pixelOf = ([x, y]) => {
  const [{ xaxis, yaxis }, box] = [plot()._fullLayout, plot().getBoundingClientRect()];
  return [box.left + xaxis._offset + xaxis.l2p(x), box.top + yaxis._offset + yaxis.l2p(y)];
};

addEventListener("pointermove", ({ buttons, clientX, clientY, timeStamp }) => {
  if (!buttons) return;
  const [[u0, v0], [u1, v1]] = [window.pixelOf([0, 0]), window.pixelOf([1, 1])];
  const at = [(clientX - u0) / (u1 - u0), (clientY - v0) / (v1 - v0)];
  const moved = scene.xy ? { xy: [...scene.xy.slice(0, -1), at] } : { start: at };
  window.show({ ...scene, ...moved }, timeStamp);
});

// Like a stage of the app, the plot counts the results that it has painted.
const starting = setInterval(() => {
  if (!plot()?.on) return;
  clearInterval(starting);
  const stage = document.querySelector(".stage");
  let revision = 0;
  const count = () => {
    if (plot().data?.length) stage.dataset.revision = ++revision;
  };
  plot().on("plotly_afterplot", count);
  count();
}, 5);
