// Round places along an axis, and their labels.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function power(exponent) {
  if (exponent >= -1 && exponent <= 2) return String(10 ** exponent);
  const digits = [...String(Math.abs(exponent))].map((digit) => SUPERSCRIPTS[digit]);
  return `10${exponent < 0 ? "⁻" : ""}${digits.join("")}`;
}

function plain(value) {
  const tidy = Number(value.toPrecision(14));
  const extreme = tidy !== 0 && (Math.abs(tidy) >= 1e7 || Math.abs(tidy) < 1e-4);
  return (extreme ? tidy.toExponential().replace("+", "") : String(tidy)).replaceAll("-", "−");
}

/** About `room` ticks. On a "log" axis the data are exponents; a "count" axis has whole ticks. */
export function ticks({ scale }, low, high, room) {
  if (scale === "none") return [];
  const least = Math.max((high - low) / Math.max(room, 3.6), scale === "linear" ? 0 : 1);
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * [1, 2, 5, 10].find((factor) => factor * decade >= least);
  const first = Math.ceil(low / step);
  const count = Math.min(Math.floor(high / step) - first + 1, 50);
  return Array.from({ length: count }, (_, i) => (first + i) * step).map((at) => ({
    at,
    label: scale === "log" ? power(at) : plain(at),
  }));
}
