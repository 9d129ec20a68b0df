// Runs in Foundry. It offers once to add the dungeon to the world, and never changes what is there already, but to add a scene's new stairs.

const home = new URL(".", import.meta.url);
const id = decodeURIComponent(home.pathname.split("/").at(-2) ?? "");

Hooks.once("init", () => {
  const setting = { name: "Offer to install", hint: "Tick this to be offered whatever the world lacks of the dungeon.", requiresReload: true };
  game.settings.register(id, "offer", { ...setting, scope: "world", config: true, type: Boolean, default: true });
});

Hooks.once("ready", async () => {
  if (!game.user.isGM || !game.settings.get(id, "offer")) return;
  const question = { window: { title: "Undercroft" }, content: `<p>Add the scenes, journals and tables of the module “${id}” to this world?</p>`, rejectClose: false };
  if (await foundry.applications.api.DialogV2.confirm(question)) await install();
  await game.settings.set(id, "offer", false);
});

async function install() {
  /** @type {Record<string, {_id: string}[]>} */
  const dungeon = await (await fetch(new URL("dungeon.json", home), { cache: "no-cache" })).json();
  let count = 0;
  for (const kind of ["Folder", "JournalEntry", "RollTable", "Scene"]) {
    const Document = CONFIG[kind].documentClass;
    for (const data of dungeon[kind]) {
      // Pins and teleports name their targets by id, so the ids must be kept.
      const migrated = { ...(await Document.fromImport(data)).toObject(), _id: data._id };
      // Foundry makes a scene's thumbnail only if it has no such key, and `toObject` adds one that is null.
      delete migrated.thumb;
const [old, options] = [game.collections.get(kind).get(data._id), { keepId: true, keepEmbeddedIds: true }];
      if (!old) {
        await Document.createDocuments([migrated], options);
        count++;
      } else if (kind === "Scene") {
        const regions = migrated.regions.filter((/** @type {{_id: string}} */ { _id }) => !old.regions.has(_id));
        if (regions.length) await old.createEmbeddedDocuments("Region", regions, options);
      }
    }
  }
  ui.notifications.info(`Added ${count} scenes, journals, tables and folders.`);
}
