// What a drag on the map means with each kind of tool: the points of the action, and the line that
// shows it meanwhile.
// Lengths are in squares.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{from: Point, to: Point}} Box */
/**
 * @typedef {object} Stroke
 * @property {object | null} marks Its parts of the action. Null if the drag is too slight to mean
 *   anything.
 * @property {string} path
 * @property {string} [size] In feet, to show by the pencil.
 */

/** @type {(point: Point, step?: number) => Point} */
export const snapped = ({ x, y }, step = 1) => ({
  x: Math.round(x / step) * step,
  y: Math.round(y / step) * step,
});
/** @type {(point: Point) => Point} */
const square = ({ x, y }) => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 });
/** @type {(a: Point, b: Point) => number} */
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @type {(...points: Point[]) => string} */
const written = (...points) =>
  points.map(({ x, y }) => `${+x.toFixed(2)},${+y.toFixed(2)}`).join(" ");
/** @type {(at: Point, radius: number) => string} */
const ring = ({ x, y }, radius) =>
  `M${x - radius} ${y}` +
  `a${radius} ${radius} 0 1 0 ${2 * radius} 0` +
  `a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
/** @type {(trail: Point[]) => Point} */
const last = (trail) => trail[trail.length - 1];

/** @type {(point: Point) => number[]} */
const pair = ({ x, y }) => [+x.toFixed(2), +y.toFixed(2)];
/**
 * Each kind of stroke takes whichever of these it needs.
 * @type {(...points: Point[]) => object}
 */
const marksOf = (...points) => ({
  points: points.map(pair),
  at: pair(points[0]),
  other: points[1] && pair(points[1]),
});
/** @type {(...points: Point[]) => Stroke} */
export const through = (...points) => ({
  marks: marksOf(...points),
  path: `M${written(...points)}`,
});
/** @type {(at: Point, radius?: number) => Stroke} */
const dot = (at, radius = 0.2) => ({ marks: marksOf(at), path: ring(at, radius) });

/** @type {(a: Point, b: Point) => Stroke} */
function box(a, b) {
  const [wide, tall] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
  if (!wide || !tall) return { marks: null, path: ring(a, 0.08) };
  return {
    marks: marksOf(a, b),
    path: `M${written(a)}H${b.x}V${b.y}H${a.x}z`,
    size: `${Math.round(wide * 10)}′ × ${Math.round(tall * 10)}′`,
  };
}

/**
 * The ends of a drag, and each point at which it turns.
 * @param {Point[]} trail
 * @returns {Point[]}
 */
function turns(trail) {
  const [a, b] = [trail[0], last(trail)];
  const stray = (/** @type {Point} */ at) =>
    apart(a, b) < 1
      ? apart(a, at)
      : Math.abs((at.x - a.x) * (b.y - a.y) - (at.y - a.y) * (b.x - a.x)) / apart(a, b);
  const most = trail.reduce(
    (most, point, at) => (stray(point) > stray(trail[most]) ? at : most),
    0,
  );
  return stray(trail[most]) < 1.2
    ? [a, b]
    : [...turns(trail.slice(0, most + 1)), ...turns(trail.slice(most)).slice(1)];
}

/**
 * Follows a drag. A leg that is nearly along the grid is put on it, and the last is given a bend to
 * end where the drag does.
 * @param {Point[]} trail
 * @returns {Stroke}
 */
function passage(trail) {
  const [start, ...stops] = turns(trail).map(square);
  const course = [start];
  for (const stop of stops) {
    const from = last(course);
    const [across, down] = [Math.abs(stop.x - from.x), Math.abs(stop.y - from.y)];
    const isAslant = Math.min(across, down) * 2 >= Math.max(across, down, 3);
    const next = isAslant
      ? stop
      : across > down
        ? { x: stop.x, y: from.y }
        : { x: from.x, y: stop.y };
    if (apart(from, next)) course.push(next);
  }
  if (apart(last(course), last(stops))) course.push(last(stops));
  const length = course
    .slice(1)
    .reduce((sum, point, before) => sum + apart(point, course[before]), 0);
  return length
    ? { ...through(...course), size: `${Math.round(length * 10)}′` }
    : { ...dot(start, 0.5), marks: null };
}

/** @type {Record<string, (trail: Point[], held?: Box) => Stroke>} */
export const gestures = {
  box: (trail) => box(snapped(trail[0]), snapped(last(trail))),
  path: passage,
  spot: (trail) => dot(snapped(last(trail), 0.05)),
  square: (trail) => dot(square(last(trail)), 0.4),
  rubber: (trail) =>
    apart(trail[0], last(trail)) < 0.8 ? gestures.spot(trail) : gestures.box(trail),
  pair: (trail) =>
    apart(trail[0], last(trail)) < 1.5
      ? gestures.square(trail)
      : through(square(trail[0]), square(last(trail))),
  line(trail) {
    const [a, b] = [snapped(trail[0]), snapped(last(trail))];
    return apart(a, b) ? through(a, b) : box(a, b);
  },
  radius(trail) {
    const centre = snapped(trail[0], 0.5);
    const radius = Math.round(apart(centre, last(trail)) * 2) / 2;
    return {
      marks: radius ? { at: pair(centre), radius } : null,
      path: ring(centre, radius || 0.08),
      size: radius ? `${radius * 20}′ across` : "",
    };
  },
  loop(trail) {
    const step = Math.max(0.7, trail.length / 400);
    const points = trail.reduce(
      (kept, point) => (apart(last(kept), point) > step ? [...kept, point] : kept),
      [trail[0]],
    );
    const isALoop = points.length > 3 && apart(trail[0], last(trail)) < points.length * step * 0.6;
    return isALoop
      ? through(...points)
      : { ...gestures.box(trail), path: `M${written(...trail)}`, size: "" };
  },
  facing(trail) {
    const [at, towards] = [snapped(trail[0], 0.25), last(trail)];
    if (apart(at, towards) < 0.5) return dot(at);
    const eighths = Math.round((Math.atan2(towards.x - at.x, at.y - towards.y) * 4) / Math.PI);
    return {
      marks: { at: pair(at), facing: ((eighths + 8) % 8) * 45 },
      path: ring(at, 0.2) + through(at, towards).path,
    };
  },
  move(trail, held) {
    const by = snapped({ x: last(trail).x - trail[0].x, y: last(trail).y - trail[0].y });
    if (!held || (!by.x && !by.y)) return { marks: null, path: "" };
    const [a, b] = [held.from, held.to].map(({ x, y }) => ({ x: x + by.x, y: y + by.y }));
    return { marks: { by: pair(by), grip: pair(trail[0]) }, path: box(a, b).path };
  },
  label(trail, held) {
    const by = snapped({ x: last(trail).x - trail[0].x, y: last(trail).y - trail[0].y }, 0.25);
    if (!held || (!by.x && !by.y)) return { marks: null, path: "" };
    const middle = { x: (held.from.x + held.to.x) / 2, y: (held.from.y + held.to.y) / 2 };
    const [a, b, moved] = [held.from, held.to, middle].map(({ x, y }) => ({
      x: x + by.x,
      y: y + by.y,
    }));
    return { marks: { do: "move-label", ...marksOf(middle, moved) }, path: box(a, b).path };
  },
  resize(trail, held) {
    if (!held || trail.length < 2) return { marks: null, path: "" };
    const [a, b] = [{ ...held.from }, { ...held.to }];
    // The outer third on each side takes that side with it.
    for (const axis of /** @type {const} */ (["x", "y"])) {
      const [share, by] = [
        (trail[0][axis] - a[axis]) / (b[axis] - a[axis]),
        Math.round(last(trail)[axis] - trail[0][axis]),
      ];
      if (share < 1 / 3) a[axis] += by;
      else if (share > 2 / 3 || by) b[axis] += by;
    }
    return apart(a, held.from) + apart(b, held.to) ? box(a, b) : { ...box(a, b), marks: null };
  },
};
