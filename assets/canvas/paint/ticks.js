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

const FACTORS = [1, 2, 5];

/** The multiples between two ends of the first round step that is at least `least`. */
function multiples(low, high, least) {
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * [...FACTORS, 10].find((factor) => factor * decade >= least);
  const first = Math.ceil(low / step);
  const count = Math.min(Math.floor(high / step) - first + 1, 50);
  return Array.from({ length: count }, (_, i) => (first + i) * step);
}

/** For a log axis that spans too few powers of ten: 1, 2 and 5 times each, or else even steps. */
function betweenPowers(low, high, room) {
  const powers = [0, 1, 2].map((i) => 10 ** (Math.floor(low) + i));
  const round = powers.flatMap((power) => FACTORS.map((factor) => factor * power));
  const [from, to] = [10 ** low, 10 ** high];
  const inside = round.filter((value) => value >= from && value <= to);
  const stride = Math.ceil(inside.length / room);
  const values =
    inside.length > 2
      ? inside.filter((_, i) => i % stride === 0)
      : multiples(from, to, (to - from) / 6);
  return values.map((value) => ({ at: Math.log10(value), label: plain(value) }));
}

/** About `room` ticks, and two or more. On a "log" axis the data are exponents. */
export function ticks({ scale }, low, high, room) {
  if (scale === "none") return [];
  const most = Math.max(room, 3.6);
  const spaced = (count) =>
    multiples(low, high, Math.max((high - low) / count, scale === "linear" ? 0 : 1));
  // A label at the far end may not fit, so it does not count.
  const isEnough = (places) => places.filter((at) => at < high - (high - low) / 12).length > 1;
  const places = isEnough(spaced(most)) ? spaced(most) : spaced(1.7 * most);
  if (scale === "log" && !isEnough(places)) return betweenPowers(low, high, most);
  return places.map((at) => ({ at, label: scale === "log" ? power(at) : plain(at) }));
}
