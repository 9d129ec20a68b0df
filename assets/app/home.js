// The home page: the preview of a new dungeon, and the care of old ones.

import { markWhatIsKept, showConcept } from "./concept.js";
import { keep, moveDrafts, remember, restore, saving } from "./drafts.js";
import { line } from "./line.js";
import { Refusal, all, ask, busy, goTo, latest, on, one, oneAtATime } from "./page.js";

/** @type {Record<string, string>} */
const CAPTIONS = { lair: "The lair, as it will be", underworld: "The first level, as it will be" };

/** @type {HTMLFormElement} */
const form = one("#recipe");
/** @type {HTMLImageElement} */
const image = one("#preview");

/** @type {HTMLInputElement} */
const seed = one("#recipe [name=seed]");

/**
 * What the preview shows and Make makes. A seed that is left empty is the one that shows through
 * the box.
 * @returns {Record<string, string>}
 */
const recipe = () => ({
  .../** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))),
  seed: seed.value.trim() || seed.placeholder,
});

/** Makes a dungeon in some way, and goes to it. */
const open = oneAtATime(async (/** @type {() => Promise<{go: string, warnings: string}>} */ make) =>
  goTo(await busy(make())),
);

/** Only the chosen theme's entrances are offered, and a layer only with one that goes to any. */
function offerEntrances() {
  const theme = /** @type {HTMLSelectElement} */ (one("[data-kinds=depthcrawl] [name=theme]"));
  const entrance = /** @type {HTMLSelectElement} */ (one("[name=entrance]"));
  for (const option of entrance.options)
    option.hidden = option.disabled =
      option.value !== "" && option.dataset.themeName !== theme.value;
  if (entrance.selectedOptions[0]?.disabled !== false) entrance.value = "";
  one("[name=layer]").toggleAttribute(
    "disabled",
    !entrance.selectedOptions[0].hasAttribute("data-any-depth"),
  );
}

const preview = latest(async () => {
  const { kind } = recipe();
  for (const fields of /** @type {HTMLFieldSetElement[]} */ (all("[data-kinds]")))
    fields.disabled = !fields.dataset.kinds?.split(" ").includes(kind);
  markWhatIsKept();
  offerEntrances();
  image.classList.add("stale");
  try {
    const { svg, concept } = await ask(`/preview?${new URLSearchParams(recipe())}`);
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    showConcept(concept);
    image.classList.remove("stale");
    one("#caption").textContent = CAPTIONS[kind] ?? "How it might look after a few turns";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    one("#caption").textContent = `${error.message} ${error.hint}`;
  }
});

on("input", "#recipe", preview);
on("click", "#another", () => {
  seed.value = String(Math.floor(Math.random() * 1e9));
  remember(form);
  preview();
});
on("click", "#read", () => (location.href = line.href(`/roll?${new URLSearchParams(recipe())}`)));
on("submit", "#recipe", () =>
  open(async () => {
    const made = await ask("/new", recipe());
    keep(form.dataset.draft ?? "", null);
    return made;
  }),
);
on("click", "#sample", () =>
  open(() => ask("/new", { kind: "underworld", sample: true, levels: "3" })),
);
on("click", "#blank", () =>
  open(() => ask("/new", { kind: "underworld", blank: true, levels: "1" })),
);

/** @param {FileList | null | undefined} files */
const bringIn = (files) =>
  files?.[0] && open(() => ask(`/import?name=${encodeURIComponent(files[0].name)}`, files[0]));
on("change", "#import", async (/** @type {HTMLInputElement} */ input) =>
  bringIn(input.files)?.finally(() => (input.value = "")),
);
on("dragover", "body", (_, event) => event.preventDefault());
on("drop", "body", (_, event) => {
  event.preventDefault();
  return bringIn(event.dataTransfer?.files);
});

/** @typedef {{wish: string, file: string, name?: string, number?: number}} Wish */

/** @type {HTMLFormElement} */
const renaming = one("#rename form");
/** @type {HTMLInputElement} */
const newName = one("#rename input");

/** @param {Wish} wish */
async function grant(wish) {
  const { file } = await busy(ask("/manage", wish));
  const inTheTrash = (/** @type {string} */ name) => `trash:${name}`;
  if (wish.wish === "rename") moveDrafts(wish.file, file);
  if (wish.wish === "delete") moveDrafts(wish.file, inTheTrash(file));
  if (wish.wish === "restore") moveDrafts(inTheTrash(wish.file), file);
}

/** The list is about to change under the pointer, so nothing more is done until it has. */
const manage = oneAtATime(async (/** @type {() => Promise<void>} */ work) => {
  await work();
  location.reload();
  await new Promise(() => {});
});

on(
  "click",
  "[data-manage]",
  ({ dataset: { manage: wish = "", file = "", name = "", number = "0" } }) => {
    if (
      wish === "destroy" &&
      !confirm(`Delete ${file} and its backups for good? That cannot be undone.`)
    )
      return;
    if (wish !== "rename") return manage(() => grant({ wish, file, number: Number(number) }));
    Object.assign(renaming.dataset, { file, draft: `rename/${file}` });
    newName.defaultValue = name;
    restore();
    /** @type {HTMLDialogElement} */ (one("#rename")).showModal();
    newName.select();
  },
);
on("submit", "#rename form", () => {
  const wish = { wish: "rename", file: renaming.dataset.file ?? "", name: newName.value };
  return manage(() => saving(renaming, () => grant(wish)));
});

document.addEventListener("restored", preview);
restore();
