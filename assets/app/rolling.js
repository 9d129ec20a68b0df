// A dungeon that has been rolled and not yet kept. The address is its recipe.

import { line } from "./line.js";
import {
  Refusal,
  all,
  ask,
  breathe,
  busy,
  goTo,
  latest,
  notify,
  on,
  one,
  oneAtATime,
} from "./page.js";
import { fit, mount, reveal } from "./viewer.js";

/** @type {HTMLSelectElement[]} */
const choices = all("#again select");

/** The query that is drawn. */
let shown = "";

/** @returns {Record<string, string>} */
function recipe() {
  const query = line.here().searchParams;
  for (const notOfALink of ["sample", "blank"]) query.delete(notOfALink);
  return { kind: "lair", ...Object.fromEntries(query) };
}

/** @param {Record<string, string>} recipe */
const hrefOf = (recipe) =>
  line.href(`/roll?${new URLSearchParams(Object.entries(recipe).filter(([, value]) => value))}`);

const show = latest(async () => {
  const asked = recipe();
  const query = (shown = line.here().search);
  for (const choice of choices) {
    choice.value = asked[choice.name] ?? "";
    choice.selectedIndex = Math.max(choice.selectedIndex, 0);
  }
  one("#again [name=theme]").hidden = asked.kind.endsWith("crawl");
  try {
    const { name, map, key, pinned } = await busy(ask(`/rolled?${new URLSearchParams(asked)}`));
    if (query !== line.here().search) return;
    // What the link said of its maker stays, so that a reload gives the same warning.
    history.replaceState(null, "", hrefOf({ ...asked, ...pinned, ...(asked.check && asked) }));
    shown = line.here().search;
    one("#link")?.setAttribute("data-link", hrefOf({ ...asked, ...pinned }));
    document.title = `${name} · Undercroft`;
    one("#panel").innerHTML = key;
    await breathe();
    one("#map").innerHTML = map;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    one("#map").replaceChildren();
    one("#panel").replaceChildren(
      Object.assign(document.createElement("p"), {
        className: "alert",
        textContent: `${error.message} ${error.hint}`,
      }),
    );
  }
  mount(true);
  if (asked.kind === "lair") fit();
  one("#scroll").scrollTop = 0;
  document.dispatchEvent(new Event("shown"));
});

/**
 * Back returns to the one before.
 * @param {Record<string, string>} change
 */
function roll(change) {
  history.pushState(null, "", hrefOf({ ...recipe(), version: "", check: "", ...change }));
  return show();
}

on("click", "#another", () => roll({ seed: String(Math.floor(Math.random() * 1e9)) }));
on("change", "#again select", (/** @type {HTMLSelectElement} */ choice) =>
  roll({ [choice.name]: choice.value }),
);
on(
  "click",
  "#keep",
  oneAtATime(async () => goTo(await busy(ask("/new", recipe())))),
);
on("click", "[data-link]", async ({ dataset: { link = "" } }) => {
  const whole = new URL(link, location.href).href;
  const copying = navigator.clipboard?.writeText(whole) ?? Promise.reject();
  await copying.then(
    () => notify("Copied. Whoever opens the link gets this dungeon, key and all."),
    () => prompt("Copy this link.", whole),
  );
});

// The map and the key name a place by its number.
on("click", "a[href^='#']", (link, event) => {
  event.preventDefault();
  const number = Number(link.getAttribute("href")?.split("-")[1]);
  const [place, entry] = [`#map-${number}`, `#key-${number}`].map((id) =>
    document.querySelector(id),
  );
  if (!entry || link.matches("[href^='#level']")) return;
  for (const old of all(".chosen")) old.classList.remove("chosen");
  for (const element of [place, entry]) element?.classList.add("chosen");
  reveal(place);
  entry.scrollIntoView({ block: "nearest" });
});

addEventListener("popstate", () => shown !== line.here().search && show());
await show();
