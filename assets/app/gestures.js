// What a drag on the map means with each kind of tool: the points of the action, and the line that shows it meanwhile.
// Lengths are in squares.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{from: Point, to: Point}} Box */
/**
 * @typedef {object} Stroke
 * @property {string} words Empty if the drag is too slight to mean anything.
 * @property {string} path
 * @property {string} [size] In feet, to show by the pencil.
 */

/** @type {(point: Point, step?: number) => Point} */
export const snapped = ({ x, y }, step = 1) => ({ x: Math.round(x / step) * step, y: Math.round(y / step) * step });
/** @type {(point: Point) => Point} */
const square = ({ x, y }) => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 });
/** @type {(a: Point, b: Point) => number} */
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @type {(...points: Point[]) => string} */
const written = (...points) => points.map(({ x, y }) => `${+x.toFixed(2)},${+y.toFixed(2)}`).join(" ");
/** @type {(at: Point, radius: number) => string} */
const ring = ({ x, y }, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
/** @type {(trail: Point[]) => Point} */
const last = (trail) => trail[trail.length - 1];

/** @type {(...points: Point[]) => Stroke} */
export const through = (...points) => ({ words: written(...points), path: `M${written(...points)}` });

/** @type {(at: Point, radius?: number) => Stroke} */
const dot = (at, radius = 0.2) => ({ words: written(at), path: ring(at, radius) });

/** @type {(a: Point, b: Point) => Stroke} */
function box(a, b) {
  const [wide, tall] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
  if (!wide || !tall) return { words: "", path: ring(a, 0.08) };
  return { words: written(a, b), path: `M${written(a)}H${b.x}V${b.y}H${a.x}z`, size: `${Math.round(wide * 10)}′ × ${Math.round(tall * 10)}′` };
}

/**
 * Straight or aslant if the drag nearly is; and else round one bend, on the side that the drag went by.
 * @param {Point[]} trail
 * @returns {Stroke}
 */
function passage(trail) {
  const [a, b] = [square(trail[0]), square(last(trail))];
  const [across, down] = [b.x - a.x, b.y - a.y];
  if (!across && !down) return { ...dot(a, 0.5), words: "" };
  const stray = (/** @type {Point} */ { x, y }) => ((x - a.x) * down - (y - a.y) * across) / apart(a, b);
  const furthest = trail.reduce((most, point) => (Math.abs(stray(point)) > Math.abs(stray(most)) ? point : most));
  const isAslant = Math.abs(stray(furthest)) < 1 && Math.min(Math.abs(across), Math.abs(down)) * 2 >= Math.max(Math.abs(across), Math.abs(down), 3);
  if (!across || !down || isAslant) return { ...through(a, b), size: `${Math.round(apart(a, b) * 10)}′` };
  const bend = stray(furthest) * stray({ x: b.x, y: a.y }) >= 0 ? { x: b.x, y: a.y } : { x: a.x, y: b.y };
  return { ...through(a, bend, b), size: `${(Math.abs(across) + Math.abs(down)) * 10}′` };
}

/** @type {Record<string, (trail: Point[], held?: Box) => Stroke>} */
export const gestures = {
  box: (trail) => box(snapped(trail[0]), snapped(last(trail))),
  path: passage,
  spot: (trail) => dot(snapped(last(trail), 0.05)),
  square: (trail) => dot(square(last(trail)), 0.4),
  rubber: (trail) => (apart(trail[0], last(trail)) < 0.8 ? gestures.spot(trail) : gestures.box(trail)),
  pair: (trail) => (apart(trail[0], last(trail)) < 1.5 ? gestures.square(trail) : through(square(trail[0]), square(last(trail)))),
  line(trail) {
    const [a, b] = [snapped(trail[0]), snapped(last(trail))];
    return apart(a, b) ? through(a, b) : box(a, b);
  },
  radius(trail) {
    const centre = snapped(trail[0], 0.5);
    const radius = Math.round(apart(centre, last(trail)) * 2) / 2;
    return { words: radius ? `${written(centre)} ${radius}` : "", path: ring(centre, radius || 0.08), size: radius ? `${radius * 20}′ across` : "" };
  },
  loop(trail) {
    const step = Math.max(0.7, trail.length / 400);
    const points = trail.reduce((kept, point) => (apart(last(kept), point) > step ? [...kept, point] : kept), [trail[0]]);
    const isALoop = points.length > 3 && apart(trail[0], last(trail)) < points.length * step * 0.6;
    return isALoop ? through(...points) : { ...gestures.box(trail), path: `M${written(...trail)}`, size: "" };
  },
  facing(trail) {
    const [at, towards] = [snapped(trail[0], 0.25), last(trail)];
    if (apart(at, towards) < 0.5) return dot(at);
    const eighths = Math.round((Math.atan2(towards.x - at.x, at.y - towards.y) * 4) / Math.PI);
    return { words: `${written(at)} ${((eighths + 8) % 8) * 45}`, path: ring(at, 0.2) + through(at, towards).path };
  },
  move(trail, held) {
    const by = snapped({ x: last(trail).x - trail[0].x, y: last(trail).y - trail[0].y });
    if (!held || (!by.x && !by.y)) return { words: "", path: "" };
    const [a, b] = [held.from, held.to].map(({ x, y }) => ({ x: x + by.x, y: y + by.y }));
    return { words: written(by), path: box(a, b).path };
  },
  resize(trail, held) {
    if (!held || trail.length < 2) return { words: "", path: "" };
    const [a, b] = [{ ...held.from }, { ...held.to }];
    // The outer third on each side takes that side with it.
    for (const axis of /** @type {const} */ (["x", "y"])) {
      const [share, by] = [(trail[0][axis] - a[axis]) / (b[axis] - a[axis]), Math.round(last(trail)[axis] - trail[0][axis])];
      if (share < 1 / 3) a[axis] += by;
      else if (share > 2 / 3 || by) b[axis] += by;
    }
    return apart(a, held.from) + apart(b, held.to) ? box(a, b) : { ...box(a, b), words: "" };
  },
};
