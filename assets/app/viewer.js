// Pans and zooms the map. A pan moves a layer that is already drawn; a zoom stretches it, and draws
// it afresh on coming to rest.

import { on, one } from "./page.js";

const [frame, sheet] = [one("#viewer"), one("#sheet")];
/** In pixels to the drawing's unit, which is a hundredth of a square. */
const [CLOSEST, READABLE] = [1.6, 0.36];

/** The screen's position of the drawing's origin, and the scale. */
const view = { x: 0, y: 0, scale: 1 };
let drawnAt = 1;
let box = { x: 0, y: 0, width: 1, height: 1 };
let resting = 0;
/** Until the map is moved, it is kept fitted to its frame. */
let isFitted = false;

const wholeScale = () =>
  Math.min(frame.clientWidth / box.width, frame.clientHeight / box.height, READABLE * 1.3) * 0.97;

function place(isGliding = false) {
  // Some of the sheet always stays in sight.
  view.x = Math.min(
    Math.max(view.x, 60 - (box.x + box.width) * view.scale),
    frame.clientWidth - 60 - box.x * view.scale,
  );
  view.y = Math.min(
    Math.max(view.y, 60 - (box.y + box.height) * view.scale),
    frame.clientHeight - 60 - box.y * view.scale,
  );
  sheet.classList.toggle("gliding", isGliding);
  const [left, top] = [view.x + box.x * view.scale, view.y + box.y * view.scale].map(Math.round);
  sheet.style.transform = `translate(${left}px, ${top}px) scale(${view.scale / drawnAt})`;
  clearTimeout(resting);
  if (view.scale !== drawnAt) resting = setTimeout(redraw, isGliding ? 260 : 140);
}

function redraw() {
  drawnAt = view.scale;
  Object.assign(sheet.style, {
    width: `${box.width * drawnAt}px`,
    height: `${box.height * drawnAt}px`,
  });
  place();
}

/**
 * @param {{x: number, y: number}} point Of the drawing.
 * @param {number} scale
 */
function centre(point, scale) {
  Object.assign(view, {
    scale,
    x: frame.clientWidth / 2 - point.x * scale,
    y: frame.clientHeight / 2 - point.y * scale,
  });
}

export function fit() {
  centre({ x: box.x + box.width / 2, y: box.y + box.height / 2 }, wholeScale());
  isFitted = true;
  redraw();
}

/** @param {number} factor */
function zoom(factor, x = frame.clientWidth / 2, y = frame.clientHeight / 2, isGliding = true) {
  const by = Math.min(Math.max(view.scale * factor, wholeScale() * 0.7), CLOSEST) / view.scale;
  Object.assign(view, {
    scale: view.scale * by,
    x: x - (x - view.x) * by,
    y: y - (y - view.y) * by,
  });
  isFitted = false;
  place(isGliding);
}

/**
 * @param {number} x
 * @param {number} y
 */
function pan(x, y, isGliding = false) {
  Object.assign(view, { x: view.x + x, y: view.y + y });
  isFitted = false;
  place(isGliding);
}

/**
 * Where a point of the screen is on the drawing.
 * @param {{clientX: number, clientY: number}} point
 */
export function pointAt({ clientX, clientY }) {
  const shown = sheet.getBoundingClientRect();
  return {
    x: box.x + ((clientX - shown.left) / shown.width) * box.width,
    y: box.y + ((clientY - shown.top) / shown.height) * box.height,
  };
}

/**
 * Brings something on the map into view, unless it is well in view already.
 * @param {Element | null} element
 * @param {boolean} [closely] Also come near enough to read.
 */
export function reveal(element, closely = false) {
  if (!element) return;
  const shown = element.getBoundingClientRect();
  const point = pointAt({
    clientX: shown.left + shown.width / 2,
    clientY: shown.top + shown.height / 2,
  });
  const scale = closely
    ? Math.max(view.scale, Math.min(READABLE, frame.clientWidth / 1500))
    : view.scale;
  const off = Math.max(
    Math.abs((view.x + point.x * scale) / frame.clientWidth - 0.5),
    Math.abs((view.y + point.y * scale) / frame.clientHeight - 0.5),
  );
  if (scale === view.scale && (isFitted || off < 0.3)) return;
  // No more of the desk shows than must.
  const within = (
    /** @type {number} */ at,
    /** @type {number} */ start,
    /** @type {number} */ length,
    /** @type {number} */ room,
  ) =>
    length < room
      ? start + length / 2
      : Math.min(Math.max(at, start + room / 2), start + length - room / 2);
  centre(
    {
      x: within(point.x, box.x, box.width, frame.clientWidth / scale),
      y: within(point.y, box.y, box.height, frame.clientHeight / scale),
    },
    scale,
  );
  isFitted = false;
  if (scale === drawnAt) place(true);
  else redraw();
}

/**
 * Takes in the drawing that has been put in the page.
 * @param {boolean} isAnother It is not a later state of the last one.
 */
export function mount(isAnother) {
  const drawing = one("#map").querySelector("svg");
  sheet.hidden = !drawing;
  if (!drawing) return;
  const { x, y, width, height } = drawing.viewBox.baseVal;
  box = { x, y, width, height };
  one("#marks").querySelector("svg")?.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  // The key leads to every place, and so a keyboard need not go through them all twice.
  for (const link of drawing.querySelectorAll("a:not([tabindex])"))
    link.setAttribute("tabindex", "-1");
  // A tall level opens at the width of its frame, where its numbers can be read.
  const wide = Math.min(frame.clientWidth / box.width, 0.26);
  if (isAnother && wide > wholeScale() * 1.3 && !party()) {
    centre({ x: box.x + box.width / 2, y: box.y + frame.clientHeight / wide / 2 }, wide);
  } else if (isAnother || (isFitted && wholeScale() >= Math.min(view.scale, 0.22))) {
    return fit();
  }
  isFitted = false;
  redraw();
}

export const party = () => document.querySelector("#sheet .party");

/** @type {Map<number, PointerEvent>} */
const fingers = new Map();
let dragged = 0;
/** The pencil has the one finger that is down. A second takes it back, for a pinch. */
let isDrawing = false;

frame.addEventListener("pointerdown", (event) => {
  if (event.button > 1) return;
  fingers.set(event.pointerId, event);
  isDrawing = event.defaultPrevented;
  dragged = 0;
});
addEventListener("pointermove", (event) => {
  const last = fingers.get(event.pointerId);
  if (!last) return;
  const other = [...fingers.values()].find((finger) => finger !== last);
  const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
  fingers.set(event.pointerId, event);
  dragged += Math.hypot(x, y);
  if (dragged < 5 || isDrawing) return;
  // While the frame holds the pointer, nothing under it is tested for hovering.
  frame.setPointerCapture(event.pointerId);
  if (!other) return pan(x, y);
  const [now, before] = [event, last].map((finger) =>
    Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY),
  );
  const corner = frame.getBoundingClientRect();
  zoom(now / (before || 1), other.clientX - corner.left, other.clientY - corner.top, false);
  // Two fingers that move together carry the map with them.
  const along =
    ((event.clientX - other.clientX) * x + (event.clientY - other.clientY) * y) / (now * now || 1);
  pan(
    (x - along * (event.clientX - other.clientX)) / 2,
    (y - along * (event.clientY - other.clientY)) / 2,
  );
});
for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
  addEventListener(type, (event) => fingers.delete(event.pointerId));
frame.addEventListener("dragstart", (event) => event.preventDefault());
frame.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const corner = frame.getBoundingClientRect();
    const steps = event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002);
    zoom(
      Math.exp(-Math.max(-0.4, Math.min(0.4, steps))),
      event.clientX - corner.left,
      event.clientY - corner.top,
      false,
    );
  },
  { passive: false },
);

/** @type {Record<string, () => void>} */
const commands = {
  in: () => zoom(1.5),
  out: () => zoom(1 / 1.5),
  fit,
  party: () => reveal(party(), true),
};
on("click", "[data-zoom]", (button) => commands[button.dataset.zoom ?? ""]());
on("keydown", "body", (_, event) => {
  if (event.ctrlKey || event.metaKey || event.target.closest("input, textarea, select, dialog"))
    return;
  const step = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[
    /** @type {string} */ (event.key)
  ];
  if (step && event.target === frame) pan(step[0] * 90, step[1] * 90, true);
  commands[
    { "+": "in", "=": "in", "-": "out", 0: "fit" }[/** @type {string} */ (event.key)] ?? ""
  ]?.();
});
new ResizeObserver(() => (isFitted ? fit() : place())).observe(frame);
