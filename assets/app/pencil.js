// Drawing on the map: the tool in hand, and turning each drag into an action.

import { apart, gestures, snapped, through } from "./gestures.js";
import { all, ask, busy, complain, notify, on, one } from "./page.js";
import { act, look, sight } from "./sight.js";
import { pointAt } from "./viewer.js";

/** @typedef {import("./gestures.js").Point} Point */
/**
 * What a drag has hold of.
 * @typedef {object} Grip
 * @property {string} [place]
 * @property {boolean} [label]
 * @property {import("./gestures.js").Box} [held]
 */

/** How far from a wall, in pixels, a grab still takes its room. */
const SLACK = 10;
/** A second tap on the same spot within this many milliseconds is part of a double click. */
const DOUBLE_CLICK = 450;

const frame = one("#viewer");
const svg = (/** @type {string} */ tag) =>
  document.createElementNS("http://www.w3.org/2000/svg", tag);
const [layer, line, measure] = ["g", "path", "text"].map(svg);
layer.id = "pencil";
line.setAttribute("transform", "scale(100)");
layer.append(line, measure);

let word = "";
/** @type {({finger: number, trail: Point[]} & Grip) | undefined} */
let drag;
/** Where and when the pencil last came up. */
let lift = { x: 0, y: 0, time: -Infinity };
/** Of a room that is being drawn corner by corner. @type {Point[]} */
let corners = [];
let isSpaceDown = false;

/** The tool in hand, unless it only chooses. */
const tool = () =>
  all("[data-tool]").find(({ dataset }) => dataset.tool === word && dataset.gesture !== "none")
    ?.dataset;

/** @param {PointerEvent} event */
function squaresAt(event) {
  const { x, y } = pointAt(event);
  return { x: x / 100, y: y / 100 };
}

/**
 * @param {import("./gestures.js").Stroke} [stroke]
 * @param {Point} [at]
 */
function trace(stroke, at) {
  line.setAttribute("d", stroke?.path ?? "");
  measure.textContent = stroke?.size ?? "";
  if (at) measure.setAttribute("transform", `translate(${at.x * 100 + 60} ${at.y * 100 - 50})`);
}

function showTool() {
  const buttons = all("[data-tool]");
  if (buttons.length) word ||= document.querySelector("#map .place") ? "choose" : "room";
  const chosen = buttons.find(({ dataset }) => dataset.tool === word)?.dataset;
  frame.classList.toggle("drawing", !!tool());
  if (!chosen) return;
  for (const button of buttons)
    button.setAttribute("aria-pressed", String(button.dataset.tool === word));
  one("#hint").textContent = chosen.hint ?? "";
  for (const field of /** @type {HTMLInputElement[]} */ (all("#options [name]"))) {
    /** @type {HTMLElement} */ (field.parentElement).hidden = field.name !== chosen.option;
  }
  one("#marks svg").append(layer);
}

/** The option that the tool in hand uses, as a part of its stroke. */
function optionInUse() {
  const name = tool()?.option;
  if (!name) return {};
  /** @type {HTMLInputElement} */
  const field = one(`#options [name=${name}]`);
  return { [name]: field.type === "text" ? field.value : JSON.parse(field.value || "0") };
}

/**
 * @param {object | null} marks
 * @param {string} [place]
 */
async function commit(marks, place) {
  const stroke = { ...JSON.parse(tool()?.stroke ?? "{}"), ...optionInUse(), place, ...marks };
  try {
    if (marks) await act({ actions: [{ kind: "pencil", level: sight.level, stroke }] });
  } catch (error) {
    complain(error);
  }
  if (!drag) trace();
}

/** @param {SVGGraphicsElement} element */
function boxOf(element) {
  const { x, y, width, height } = element.getBBox();
  return { from: { x: x / 100, y: y / 100 }, to: { x: (x + width) / 100, y: (y + height) / 100 } };
}

/**
 * A label, for the tool that moves them; or else the room that the pointer is in or just outside;
 * or else a passage.
 * @param {PointerEvent} event
 * @returns {Grip}
 */
function gripAt(event) {
  const at = squaresAt(event);
  const isUnder = (/** @type {SVGGraphicsElement} */ label) => {
    const { from, to } = boxOf(label);
    return from.x <= at.x && at.x <= to.x && from.y <= at.y && at.y <= to.y;
  };
  const label = /** @type {SVGGraphicsElement[]} */ (all("#marks .label")).reverse().find(isUnder);
  if (label && word === "move") return { label: true, held: boxOf(label) };
  const around = [0, SLACK / 3, SLACK].flatMap((reach) =>
    [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
      [1, 1],
      [-1, 1],
      [1, -1],
      [-1, -1],
    ].map(([x, y]) => [x * reach, y * reach]),
  );
  const placeAt = (/** @type {number[]} */ [x, y]) =>
    document.elementFromPoint(event.clientX + x, event.clientY + y)?.closest("[data-id]");
  const places = /** @type {SVGGraphicsElement[]} */ (around.map(placeAt).filter(Boolean));
  // Furniture in a passage is moved by the passage that it is in.
  const place =
    (word === "move" && placeAt([0, 0])
      ? undefined
      : places.find((near) => "room" in near.dataset)) ?? places[0];
  return place ? { place: place.dataset.id, held: boxOf(place) } : {};
}

/**
 * @param {PointerEvent} event
 * @param {Point[]} trail
 */
function isASecondTap({ clientX: x, clientY: y, timeStamp: time }, trail) {
  const last = lift;
  lift = { x, y, time };
  return (
    time - last.time < DOUBLE_CLICK &&
    apart(last, lift) < 5 &&
    apart(trail[0], trail[trail.length - 1]) < 0.3
  );
}

/** @param {Point} at */
function addCorner(at) {
  if (
    corners.length > 2 &&
    [corners[0], corners[corners.length - 1]].some((corner) => !apart(corner, at))
  )
    return commit(through(...corners.splice(0)).marks);
  corners.push(at);
  return trace(through(...corners));
}

frame.addEventListener(
  "pointerdown",
  (event) => {
    // The middle button, the space bar and a second finger all move the map instead.
    if (!event.isPrimary) {
      drag = undefined;
      return trace();
    }
    if (!tool() || event.button || isSpaceDown) return;
    event.preventDefault();
    frame.focus({ preventScroll: true });
    const grips = ["move", "resize"].includes(word);
    drag = { finger: event.pointerId, trail: [squaresAt(event)], ...(grips && gripAt(event)) };
    frame.setPointerCapture(event.pointerId);
  },
  { capture: true },
);
frame.addEventListener("pointermove", (event) => {
  const [gesture, at] = [tool()?.gesture, squaresAt(event)];
  if (drag?.finger === event.pointerId) drag.trail.push(at);
  if (gesture === "corners" && corners.length) trace(through(...corners, snapped(at)));
  else if (drag?.label) trace(gestures.label(drag.trail, drag.held));
  else if (event.pointerType === "touch" && !drag) trace();
  else if (gesture && (drag || !document.body.classList.contains("busy")))
    trace((gestures[gesture] ?? gestures.box)(drag?.trail ?? [at], drag?.held), at);
});
frame.addEventListener("pointerup", (event) => {
  const gesture = tool()?.gesture;
  if (drag?.finger !== event.pointerId || !gesture) return;
  const { trail, held, place, label } = drag;
  drag = undefined;
  if (gesture === "corners") addCorner(snapped(squaresAt(event)));
  else if (isASecondTap(event, trail)) trace();
  else if (label) commit(gestures.label(trail, held).marks);
  else commit(gestures[gesture](trail, held).marks, place);
});
frame.addEventListener("pointercancel", () => (drag = undefined));
frame.addEventListener("pointerleave", () => corners.length || trace());
frame.addEventListener(
  "click",
  (event) => tool() && (event.preventDefault(), event.stopPropagation()),
);

for (const type of ["keydown", "keyup"]) {
  on(type, "body", (_, event) => {
    if (event.key === " ") isSpaceDown = type === "keydown";
    if (event.key !== "Escape") return;
    [drag, corners] = [undefined, []];
    trace();
  });
}
on("click", "[data-tool]", ({ dataset }) => {
  [word, corners] = [dataset.tool ?? "", []];
  lift.time = -Infinity;
  showTool();
  if (word === "label") one("#options [name=text]").focus();
});
on("change", "#import", async (/** @type {HTMLInputElement} */ input) => {
  const file = input.files?.[0];
  if (!file) return;
  const { said, level } = await busy(
    ask(`import?name=${encodeURIComponent(file.name)}`, file),
  ).finally(() => (input.value = ""));
  await look({ level, place: null });
  notify(said);
});
document.addEventListener("shown", showTool);
