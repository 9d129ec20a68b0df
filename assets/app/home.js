// The home page: the preview of a new dungeon, and the care of old ones.

import { Refusal, all, ask, busy, getFile, goTo, latest, on, one } from "./page.js";

/** @type {HTMLFormElement} */
const form = one("#recipe");
/** @type {HTMLImageElement} */
const image = one("#preview");

const recipe = () => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/**
 * @param {string} address
 * @param {object} body
 */
async function open(address, body) {
  if (!document.body.classList.contains("busy")) goTo(await busy(ask(address, body)));
}

const preview = latest(async () => {
  const { kind } = recipe();
  for (const fields of /** @type {HTMLFieldSetElement[]} */ (all("fieldset.fields"))) fields.disabled = fields.name !== kind;
  image.classList.add("stale");
  try {
    const { blob } = await getFile(`/preview?${new URLSearchParams(recipe())}`);
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(blob);
    image.classList.remove("stale");
    one("#caption").textContent = kind === "underworld" ? "The first level, as it will be" : "How it might look after a few turns";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    one("#caption").textContent = `${error.message} ${error.hint}`;
  }
});

on("input", "#recipe", preview);
on("click", "#another", () => {
  form.seed.value = Math.floor(Math.random() * 1e9);
  preview();
});
on("submit", "#recipe", (_, event) => {
  event.preventDefault();
  return open("/new", recipe());
});
on("click", "#sample", () => open("/new", { kind: "underworld", sample: true, levels: "3" }));
on("click", "#blank", () => open("/new", { kind: "underworld", blank: true, levels: "1" }));

/** @param {FileList | null | undefined} files */
const bringIn = (files) => files?.[0] && open(`/import?name=${encodeURIComponent(files[0].name)}`, files[0]);
on("change", "#import", async (/** @type {HTMLInputElement} */ input) => bringIn(input.files)?.finally(() => (input.value = "")));
on("dragover", "body", (_, event) => event.preventDefault());
on("drop", "body", (_, event) => {
  event.preventDefault();
  return bringIn(event.dataTransfer?.files);
});

/** @param {object} wish */
async function manage(wish) {
  await busy(ask("/manage", wish));
  location.reload();
}

on("click", "[data-manage]", ({ dataset: { manage: wish, file, name, number } }) => {
  if (wish !== "rename") return manage({ wish, file, number: Number(number ?? 0) });
  /** @type {HTMLInputElement} */
  const input = one("#rename input");
  [input.value, input.dataset.file] = [name ?? "", file];
  /** @type {HTMLDialogElement} */ (one("#rename")).showModal();
  input.select();
});
on("submit", "#rename form", (_, event) => {
  event.preventDefault();
  const { value, dataset } = /** @type {HTMLInputElement} */ (one("#rename input"));
  return manage({ wish: "rename", file: dataset.file, name: value });
});

preview();
