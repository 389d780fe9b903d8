// Outlines, as functions that trace themselves with a pen.

export const polygon = (corners) => (path) => {
  for (const [i, corner] of corners.entries()) path[i ? "lineTo" : "moveTo"](...corner);
  path.closePath();
};

export const rectangle = ([u, v, width, height]) =>
  polygon([
    [u, v],
    [u + width, v],
    [u + width, v + height],
    [u, v + height],
  ]);

/** A line through pixels, lifted at each null. */
export const polyline = (pixels) => (path) => {
  let lifted = true;
  for (const pixel of pixels) {
    if (pixel && lifted) path.moveTo(pixel[0], pixel[1]);
    else if (pixel) path.lineTo(pixel[0], pixel[1]);
    lifted = !pixel;
  }
};

/** Corners around the origin, the first `turn` of a corner past the top; radii take turns. */
function regular(corners, turn, ...radii) {
  const corner = (size, i) => {
    const angle = (2 * Math.PI * (i + turn)) / corners;
    const radius = size * radii[i % radii.length];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  };
  return (size) => polygon(Array.from({ length: corners }, (_, i) => corner(size, i)));
}

/** Markers of about equal area for a given radius. */
export const MARKERS = {
  circle: (size) => (path) => path.arc(0, 0, size, 0, 2 * Math.PI),
  triangle: regular(3, 0, 1.4),
  square: regular(4, 0.5, 1.25),
  diamond: regular(4, 0, 1.3),
  wedge: regular(3, 0.5, 1.4),
  star: regular(10, 0, 1.55, 0.7),
  pentagon: regular(5, 0, 1.15),
  cross: regular(8, 1, 1.6, 0.55),
};

export function arrowhead([u0, v0], [u, v], length) {
  const angle = Math.atan2(v - v0, u - u0);
  const barb = (side) => [u - length * Math.cos(angle + side), v - length * Math.sin(angle + side)];
  return polygon([[u, v], barb(0.4), barb(-0.4)]);
}
