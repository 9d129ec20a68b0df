//! Drawing: the tools beside the map, and what the audit says of the level.

use maud::{Markup, PreEscaped, html};

use super::scene::Scene;
use crate::campaign::verbs;
use crate::dungeon::{Level, MOST_TEXT, TrickKind};
use crate::edit::{VERBS, furniture, needs_joining};
use crate::generate::District;
use crate::render::symbol;
use crate::words::capitalised;

/// A tool is a gesture, and an action with blanks for the gesture's points and for the tool's
/// options.
struct Tool {
    word: &'static str,
    gesture: &'static str,
    action: String,
    key: Option<&'static str>,
    hint: &'static str,
}

/// Its word, gesture, action, key and hint.
const PENCILS: [[&str; 5]; 14] = [
    [
        "choose",
        "none",
        "",
        "v",
        "Click a room to edit its words, creatures and treasure. Drag to move the map.",
    ],
    [
        "room",
        "box",
        "draw {level} room {points}",
        "r",
        "Drag from corner to corner. A passage that it covers gets a door.",
    ],
    ["round", "radius", "draw {level} round {points}", "o", "Drag out from the middle."],
    [
        "many-sided",
        "radius",
        "draw {level} polygon {points} {sides}",
        "",
        "Drag out from the middle.",
    ],
    [
        "any-shape",
        "corners",
        "draw {level} room {points}",
        "",
        "Click each corner, and then the first again.",
    ],
    [
        "cave",
        "loop",
        "draw {level} cave {points}",
        "c",
        "Draw a rough loop, or drag from corner to corner.",
    ],
    [
        "passage",
        "path",
        "draw {level} passage {points} {width}",
        "p",
        "Drag from one floor to another: straight, aslant, or round bends. Rooms get doors.",
    ],
    [
        "move",
        "move",
        "move {place} {points}",
        "m",
        "Drag a label, a piece of furniture, or a room. A room's passages follow it.",
    ],
    ["resize", "resize", "resize {place} {points}", "", "Drag a room by a side or a corner."],
    ["divide", "line", "divide {level} {points}", "", "Drag a wall across a room. It gets a door."],
    [
        "erase",
        "rubber",
        "erase {level} {points}",
        "e",
        "Click a room, a door or a symbol; or drag over an area.",
    ],
    [
        "label",
        "spot",
        "label {level} {points} {text}",
        "",
        "Write the words, and click where they go.",
    ],
    [
        "fill",
        "box",
        "fill {level} {district} {points}",
        "",
        "Drag over bare rock. The dice dig a district there, and join it on.",
    ],
    [
        "wall",
        "spot",
        "draw {level} wall {points}",
        "",
        "Click a door or an opening, to wall it up.",
    ],
];

fn sketch(word: &str) -> &'static str {
    match word {
        "choose" => "M-22-34v58l15-14 11 25 10-5-11-24h21z",
        "room" => "M-38-26h76v52h-76z",
        "round" => "M-32 0a32 32 0 1 0 64 0 32 32 0 1 0-64 0",
        "many-sided" => "M-17-30h34l17 30-17 30h-34l-17-30z",
        "any-shape" => "M-38-28h40v24h36v32h-54l-22-22z",
        "cave" => "M-38-4l10-20 20 4 14-12 20 10 12 20-10 22-22-2-14 12-20-10z",
        "passage" => "M-42-26h62v60M-42-4h40v38",
        "move" => {
            "M-36 0h72M0-36v72M-24-11l-12 11 12 11M24-11l12 11-12 11M-11-24l11-12 11 12M-11 24l11 12 11-12"
        }
        "resize" => "M-36-4h38v34h-38zM12-12l24-20M18-32h18v18",
        "divide" => "M-38-26h76v52h-76zM0-26v16M0 10v16",
        "erase" => "M-34 10l38-40 28 26-32 34h-14zM-16-8l27 26M-14 30h50",
        "label" => "M-26 30l26-60 26 60M-16 10h32",
        "fill" => "M-30-30h60v60h-60zM-14-14h1M14-14h1M0 0h1M-14 14h1M14 14h1",
        "wall" => "M-50 0h100",
        "opening" => "M-50 0h26v-12 24M50 0h-26v-12 24",
        "double-door" => "M-54 0h12v-13h84v26h-84v-13M0-13v26M42 0h12",
        _ => "M-44-18q44-20 88 0M-44 18q44-20 88 0",
    }
}

impl Tool {
    fn draws(word: &'static str, gesture: &'static str, rest: &str, hint: &'static str) -> Self {
        let key = [("door", "d"), ("secret-door", "s"), ("stairs", "t")]
            .into_iter()
            .find(|(own, _)| *own == word)
            .map(|(_, key)| key);
        Self { word, gesture, action: format!("draw {{level}} {word} {{points}}{rest}"), key, hint }
    }

    fn trick(kind: TrickKind) -> Self {
        use TrickKind::*;
        let (gesture, rest, hint) = match kind {
            FickleDoor => (
                "spot",
                "",
                "Click a straight wall with rock behind it. Two hidden rooms are dug there.",
            ),
            FalseDoor => ("spot", "", "Click a blank wall."),
            _ if kind.is_a_door() => (
                "spot",
                "",
                "Click a wall between two floors, just on the side that it opens from.",
            ),
            _ if kind.is_built_whole() => (
                "square",
                "",
                "Click in the rock: it brings its own rooms. Then join passages to it.",
            ),
            ShiftingWall => ("square", "", "Click where two passages cross."),
            Distortion | SlantingPassage | NaturalPassage | DeadEnd => {
                ("square", "", "Click a passage.")
            }
            TransporterPassage => {
                ("pair", "", "Drag from one straight passage to the one that it comes out in.")
            }
            Transporter | TouchTeleporter => {
                ("pair", " {to}", "Click to lead to another level, or drag to a spot on this one.")
            }
            Trapdoor | Slide | GentleSlope | RandomStairs | SinkingRoom => {
                ("square", " {to}", "Click a floor. Its other end is made too.")
            }
            Pit | FalseStairs | DoublingStairs | TrapStairs => ("square", "", "Click a floor."),
            _ => ("square", "", "Click a room."),
        };
        Self::draws(kind.word(), gesture, rest, hint)
    }

    fn button(&self) -> Markup {
        let name =
            TrickKind::ALL.iter().find(|kind| kind.word() == self.word).map(|kind| kind.name());
        let name = name.unwrap_or_else(|| capitalised(&self.word.replace('-', " ")));
        html! {
            button.tool type="button" data-tool=(self.word) data-gesture=(self.gesture) data-action=(self.action) data-key=[self.key] data-hint=(self.hint)
                title=[self.key.map(|key| format!("{name} ({})", key.to_uppercase()))] {
                svg viewBox="-62 -46 124 92" aria-hidden="true" {
                    @match symbol(self.word) { Some(symbol) => (PreEscaped(symbol)), None => path.sketch d=(sketch(self.word)) {} }
                }
                span { (name) }
            }
        }
    }
}

fn shelves() -> [(&'static str, Vec<Tool>); 5] {
    let pencil = |[word, gesture, action, key, hint]: [&'static str; 5]| Tool {
        word,
        gesture,
        action: action.into(),
        key: Some(key).filter(|key| !key.is_empty()),
        hint,
    };
    let (mut pencils, hang) = (
        Vec::from(PENCILS.map(pencil)),
        "Click a wall between two floors, a passage, or a door that is to change.",
    );
    let doors = ["door", "secret-door", "locked-door", "double-door", "portcullis", "opening"]
        .map(|word| Tool::draws(word, "spot", "", hang));
    let doors = doors.into_iter().chain(pencils.pop()).collect();
    let land = "Click a floor, or the rock beside one. Its other end is made too.";
    let ways = ["stairs", "spiral", "shaft", "chimney", "tunnel"]
        .map(|word| Tool::draws(word, "square", " {to}", land));
    let spreads =
        ["water", "chasm", "dais"].map(|word| Tool::draws(word, "box", "", "Drag over a floor."));
    let things = furniture().map(|kind| {
        Tool::draws(
            kind.word(),
            "facing",
            "",
            "Click a floor; or drag the way that it should face.",
        )
    });
    [
        ("", pencils),
        ("Doors", doors),
        ("Between levels", ways.into()),
        ("Tricks and traps", TrickKind::ALL.iter().copied().map(Tool::trick).collect()),
        ("Dressing", spreads.into_iter().chain(things).collect()),
    ]
}

/// Over the tools: the chosen one's hint, which the page writes, and its options.
pub fn options(scene: &Scene, level: &Level) -> Markup {
    let index = scene.key.index();
    let has_a_way_in = scene.model.levels[0].id != level.id
        || !index.ways_of(index.place(crate::dungeon::SURFACE)).is_empty();
    html! {
        form #options data-draft="pencil" {
            p #hint aria-live="polite" {}
            label.field { "Sides" input name="sides" type="number" value="6" min="3" max="24"; }
            label.field { "Width" select name="width" { @for (squares, feet) in [("1", 10), ("2", 20), ("3", 30), ("0.5", 5)] { option value=(squares) { (feet) " feet" } } } }
            label.field { "Words" input name="text" maxlength=(MOST_TEXT) autocomplete="off"; }
            label.field { "District" select name="district" { @for district in District::ALL.map(District::word) { option value=(district) { (capitalised(district)) } } } }
            label.field { "Leads to" select name="to" data-fleeting {
                option value="" { "The level below" }
                option value="to up" selected[!has_a_way_in] { @if scene.model.levels[0].id == level.id { "The surface" } @else { "The level above" } }
                @for other in scene.model.levels.iter().filter(|other| other.id != level.id) { option value={ "to " (other.id) } { "Level " (other.id) } }
                @if scene.model.levels[0].id != level.id { option value="to surface" { "The surface" } }
            } }
        }
    }
}

pub fn panel(scene: &Scene, level: &Level) -> Markup {
    let (id, index) = (&level.id, scene.key.index());
    let places = index.places_on(level);
    let has_a_blank_room = places.iter().any(|place| place.is_room() && place.is_blank());
    let dice = [
        (
            "stock",
            "Stock it",
            "Roll creatures, treasure and dressing for each room that has none",
            has_a_blank_room,
        ),
        (
            "roll",
            "Roll the rest",
            "Dig the level afresh, round what you have drawn, locked or edited, and its stairs",
            true,
        ),
        (
            "join",
            "Join it up",
            "Dig passages between its separate parts",
            needs_joining(index, level),
        ),
        ("renumber", "Renumber", "Number the key afresh", !places.is_empty()),
    ];
    let is_held = places.iter().any(|place| place.is_locked || place.id == scene.model.party.place);
    let can_be_removed =
        !is_held && scene.model.levels.iter().any(|other| !other.offshoot && other.id != *id);
    html! {
        @for (heading, tools) in shelves() {
            @let buttons = html! { div.palette { @for tool in &tools { (tool.button()) } } };
            @if tools.len() > 20 { details { summary { (heading) } (buttons) } } @else { @if !heading.is_empty() { h3 { (heading) } } (buttons) }
            @if heading.is_empty() {
                div.row { @for (verb, label, title, can) in dice { button.small type="button" data-do={ (verb) " " (id) } title=(title) disabled[!can] { (label) } } }
            }
        }
        details {
            summary { "This level, and others" }
            form.command data-draft=(scene.draft_key("level name", id)) data-words={ "level " (id) " name: {name}" } { input name="name" aria-label="The level's name" value=(level.name) placeholder="The level's name"; button.small { "Rename" } }
            form.command data-draft=(scene.draft_key("sheet", id)) data-words={ "level " (id) " size {width}x{height}" } {
                @for (name, side) in ["width", "height"].into_iter().zip(level.size) { input name=(name) type="number" aria-label={ "The sheet's " (name) } value=(side) min="20" max="300"; }
                button.small { "Resize the sheet" }
            }
            div.row {
                button.small type="button" data-do="level add" { "Add a blank level" }
                label.button.small { "Import a map as a level" input #import .unseen type="file"; }
                button.small type="button" data-do={ "level " (id) " remove" } disabled[!can_be_removed] { "Remove this level" }
            }
        }
        details {
            summary { "Draw in words" }
            form.command data-draft="stroke" data-words="{words}" { input name="words" aria-label="An action, in words" placeholder={ "draw " (id) " room 2,2 8,6" } autocomplete="off" required; button.small { "Do it" } }
            dl.verbs { @for verb in verbs(crate::dungeon::Procedure::Underworld).filter(|verb| VERBS.contains(&verb.word())) { dt { (verb.usage) } dd { (verb.meaning) } } }
        }
    }
}

pub fn faults(scene: &Scene, level: &Level) -> Markup {
    let index = scene.key.index();
    html! {
        ul #faults aria-label="The audit" tabindex="0" {
            @for fault in &scene.faults {
                li.grave[!fault.is_a_warning()] {
                    @match fault.places().first() {
                        Some(id) => a href={ "#map-" (index.number(id)) } { (crate::words::sentence(fault.message())) },
                        None => { (crate::words::sentence(fault.message())) " “Join it up” will do it." }
                    }
                    @if fault.code() == "unreachable" && index.ways_of(index.place(crate::dungeon::SURFACE)).is_empty() { " Draw stairs that lead to the surface." }
                }
            }
            @if index.places_on(level).is_empty() { li.sound { "Blank paper. Drag out a room, or have the dice roll the level." } }
            @else if scene.faults.is_empty() { li.sound { "Sound: every place can be reached and left." } }
        }
    }
}
