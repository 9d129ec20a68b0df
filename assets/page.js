// Keeps the map and the key in step. Without this script their links still work, one pane at a time.

const ZOOMS = [0.55, 0.75, 1, 1.4, 2, 3, 4.5, 7];
/** A map opens with at least this many pixels to the square, however large its sheet. */
const LEGIBLE = document.querySelector(".crawl") ? 20 : 13;

/**
 * Scrolls a map's own pane, and not the page, so that a place is well inside it.
 * @param {Element} place
 */
function bringIntoView(place) {
  const pane = place.closest(".pane");
  if (!pane) return;
  const [room, frame] = [place.getBoundingClientRect(), pane.getBoundingClientRect()];
  const inside = room.top > frame.top && room.bottom < frame.bottom && room.left > frame.left && room.right < frame.right;
  if (inside) return;
  pane.scrollBy((room.left + room.right - frame.left - frame.right) / 2, (room.top + room.bottom - frame.top - frame.bottom) / 2);
}

/**
 * Marks a place on its map and in the key, and shows both.
 * @param {string} hash Such as "#key-12" or "#map-12".
 * @returns {boolean} Whether it named a place.
 */
function choose(hash) {
  const number = /^#(?:key|map)-(\d+)$/.exec(hash)?.[1];
  const place = document.getElementById(`map-${number}`);
  if (!place) return false;
  const entry = document.getElementById(`key-${number}`);
  for (const old of document.querySelectorAll(".chosen")) old.classList.remove("chosen");
  for (const chosen of [place, entry]) chosen?.classList.add("chosen");
  if (entry) entry.scrollIntoView({ block: hash.startsWith("#key") ? "start" : "nearest" });
  else place.closest(".level")?.scrollIntoView();
  bringIntoView(place);
  return true;
}

/** @param {Element} figure */
function addZoom(figure) {
  const [pane, buttons, map] = [figure.querySelector(".pane"), figure.querySelector(".zoom"), figure.querySelector("svg")];
  if (!(pane instanceof HTMLElement && buttons instanceof HTMLElement && map)) return;
  const legible = ZOOMS.findIndex((zoom) => zoom >= 1 && (pane.clientWidth * zoom * 100) / map.viewBox.baseVal.width >= LEGIBLE);
  let step = legible < 0 ? ZOOMS.length - 1 : legible;
  pane.style.setProperty("--zoom", String(ZOOMS[step]));
  buttons.hidden = false;
  buttons.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    const across = (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth;
    const down = (pane.scrollTop + pane.clientHeight / 2) / pane.scrollHeight;
    step = Math.min(ZOOMS.length - 1, Math.max(0, step + (target.dataset.zoom === "in" ? 1 : -1)));
    pane.style.setProperty("--zoom", String(ZOOMS[step]));
    pane.scrollTo(across * pane.scrollWidth - pane.clientWidth / 2, down * pane.scrollHeight - pane.clientHeight / 2);
  });
}

document.querySelectorAll(".map").forEach(addZoom);

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const hash = link?.getAttribute("href") ?? "";
  if (event.ctrlKey || event.metaKey || !choose(hash)) return;
  event.preventDefault();
  history.pushState(null, "", hash);
});
addEventListener("popstate", () => choose(location.hash));
if (!choose(location.hash)) document.querySelectorAll(".party").forEach(bringIntoView);

// The bar shows which level is on the screen.
const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) {
      const link = document.querySelector(`nav a[href="#${target.id}"]`);
      if (link) link.ariaCurrent = isIntersecting ? "true" : null;
    }
  },
  { rootMargin: "-50% 0px -49% 0px" },
);
document.querySelectorAll(".level").forEach((level) => watcher.observe(level));

addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
