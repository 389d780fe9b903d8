// Marks name their colours; the style sheet gives the names their values.

let cached = null;

export function theme() {
  const name = document.documentElement.dataset.theme;
  if (!cached || cached.name !== name) {
    const style = getComputedStyle(document.documentElement);
    cached = { name, style, font: style.fontFamily, colours: {} };
  }
  return cached;
}

export function colour(name) {
  const { colours, style } = theme();
  colours[name] ??= style.getPropertyValue(`--${name}`).trim();
  return colours[name];
}

/** A colour, written #rrggbb in the style sheet, as three numbers. */
export const channels = (name) =>
  [1, 3, 5].map((at) => Number.parseInt(colour(name).slice(at, at + 2), 16));
