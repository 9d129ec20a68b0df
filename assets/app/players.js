// The players' screen follows the party.

import { line } from "./line.js";
import { ask, latest, on, one } from "./page.js";
import { mount, party, reveal } from "./viewer.js";

/** The sheet that they have turned to, until the party next moves. */
let wanted = "";
let subject = -1;

const refresh = latest(async () => {
  const view = await ask(wanted ? `view?sheet=${wanted}` : "view");
  const wasOpen = one("#words").querySelector("details")?.open ?? false;
  one("#name").textContent = document.title = view.name;
  [one("#map").innerHTML, one("#words").innerHTML] = [view.map, view.words];
  one("#words").querySelector("details")?.toggleAttribute("open", wasOpen);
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
