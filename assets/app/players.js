// The players' screen follows the party.

import { line } from "./line.js";
import { all, ask, latest, on, one } from "./page.js";
import { mount, party, reveal } from "./viewer.js";

/** The sheet that they have turned to, until the party next moves. */
let wanted = "";
let subject = -1;

const refresh = latest(async () => {
  const view = await ask(wanted ? `view?sheet=${wanted}` : "view");
  const opened = all("#words details[open]").map((fold) => fold.id);
  one("#name").textContent = document.title = view.name;
  [one("#map").innerHTML, one("#words").innerHTML] = [view.map, view.words];
  for (const fold of all("#words details")) fold.toggleAttribute("open", opened.includes(fold.id));
  mount(view.subject !== subject);
  reveal(party(), view.subject !== subject && innerWidth < 700);
  subject = view.subject;
});

line.listen(() => {
  wanted = "";
  refresh();
});
on("click", "[data-sheet]", (button) => {
  wanted = button.dataset.sheet ?? "";
  refresh();
});
on("click", "a[href^='#']", (_, event) => event.preventDefault());
