// Typesets the formulas of an exported file, with the copy of MathJax that it holds.

import { unpacked } from "./packed.js";

// LaTeX can name links and styles. Once MathJax is in, nothing more may be run or fetched.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

const addToHead = (tag, properties) =>
  document.head.append(Object.assign(document.createElement(tag), properties));

export async function loadMathJax() {
  const element = document.querySelector('[data-packed="mathjax"]');
  if (!element) return;
  window.MathJax = {
    startup: { typeset: false },
    options: { enableMenu: false },
    tex: { packages: { "[-]": ["autoload", "require"] } }, // these would fetch extensions
  };
  addToHead("script", { textContent: await unpacked(element).text() });
  addToHead("meta", { httpEquiv: "Content-Security-Policy", content: POLICY });
  // Dash ships it as a webpack chunk, which needs only a console from the rest of Dash.
  const [[, modules]] = window.webpackChunkdash_core_components;
  function require(id) {
    const module = modules[id];
    delete modules[id];
    module?.({}, {}, require);
    return console;
  }
  Object.assign(require, { g: window, r() {} });
  Object.keys(modules).forEach(require);
  await window.MathJax.startup.promise;
}

export function typeset(part) {
  const waiting = [...part.querySelectorAll(".formulas:not([data-typeset])")];
  if (!waiting.length || !window.MathJax?.typeset) return;
  window.MathJax.typeset(waiting);
  window.MathJax.typesetClear(); // or it keeps each formula for ever
  for (const element of waiting) element.dataset.typeset = "";
}
