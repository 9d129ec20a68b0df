//! The tools for drawing. Each is a gesture, and a stroke that the page fills in from that gesture
//! and from the tool's options.

use maud::{Markup, PreEscaped, html};

use crate::action::{DoorKind, FarEnd, StairKind, Stroke};
use crate::dungeon::{PlaceId, TrickKind};
use crate::edit::{SPREADS, furniture};
use crate::generate::District;
use crate::geometry::Point;
use crate::render::symbol;
use crate::words::capitalised;

const HERE: Point = Point::new(0, 0);

pub struct Tool {
    word: &'static str,
    /// As `gestures.js` has them.
    gesture: &'static str,
    stroke: Option<Stroke>,
    /// The one of the options that it uses.
    option: Option<&'static str>,
    key: Option<&'static str>,
    hint: &'static str,
}

impl Tool {
    fn new(word: &'static str, gesture: &'static str, stroke: Stroke, hint: &'static str) -> Self {
        Self { word, gesture, stroke: Some(stroke), option: None, key: None, hint }
    }

    fn keyed(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    fn using(self, option: &'static str) -> Self {
        Self { option: Some(option), ..self }
    }

    pub fn button(&self) -> Markup {
        let name = match &self.stroke {
            Some(Stroke::Trick { trick, .. }) => trick.name(),
            _ => capitalised(&self.word.replace('-', " ")),
        };
        let stroke = serde_json::to_string(&self.stroke).unwrap_or_default();
        let title = self.key.map(|key| format!("{name} ({})", key.to_uppercase()));
        html! {
            button.tool type="button" data-tool=(self.word) data-gesture=(self.gesture)
                data-stroke=(stroke) data-option=[self.option] data-key=[self.key]
                data-hint=(self.hint) title=[title] {
                svg viewBox="-62 -46 124 92" aria-hidden="true" {
                    @match symbol(self.word) {
                        Some(symbol) => (PreEscaped(symbol)),
                        None => path.sketch d=(sketch(self.word)) {}
                    }
                }
                span { (name) }
            }
        }
    }
}

/// Under their headings.
pub fn shelves() -> [(&'static str, Vec<Tool>); 5] {
    [
        ("", pencils()),
        ("Doors", doors()),
        ("Between levels", StairKind::ALL.map(stairs).into()),
        ("Tricks and traps", TrickKind::ALL.iter().copied().map(trick).collect()),
        ("Dressing", dressing()),
    ]
}

fn pencils() -> Vec<Tool> {
    let points = Vec::new;
    let place = PlaceId::default;
    let corners = [HERE; 2];
    vec![
        Tool {
            word: "choose",
            gesture: "none",
            stroke: None,
            option: None,
            key: Some("v"),
            hint: "Click a room to edit its words, creatures and treasure. Drag to move the map.",
        },
        Tool::new(
            "room",
            "box",
            Stroke::Room { points: points() },
            "Drag from corner to corner. A passage that it covers gets a door.",
        )
        .keyed("r"),
        Tool::new(
            "round",
            "radius",
            Stroke::Round { at: HERE, radius: 0.0 },
            "Drag out from the middle.",
        )
        .keyed("o"),
        Tool::new(
            "many-sided",
            "radius",
            Stroke::Polygon { at: HERE, radius: 0.0, sides: 0 },
            "Drag out from the middle.",
        )
        .using("sides"),
        Tool::new(
            "any-shape",
            "corners",
            Stroke::Room { points: points() },
            "Click each corner, and then the first again.",
        ),
        Tool::new(
            "cave",
            "loop",
            Stroke::Cave { points: points() },
            "Draw a rough loop, or drag from corner to corner.",
        )
        .keyed("c"),
        Tool::new(
            "passage",
            "path",
            Stroke::Passage { points: points(), width: 1.0 },
            "Drag from one floor to another: straight, aslant, or round bends. Rooms get doors.",
        )
        .keyed("p")
        .using("width"),
        Tool::new(
            "move",
            "move",
            Stroke::Move { place: place(), by: HERE, grip: None },
            "Drag a label, a piece of furniture, or a room. A room's passages follow it.",
        )
        .keyed("m"),
        Tool::new(
            "resize",
            "resize",
            Stroke::Resize { place: place(), points: corners },
            "Drag a room by a side or a corner.",
        ),
        Tool::new(
            "divide",
            "line",
            Stroke::Divide { points: corners },
            "Drag a wall across a room. It gets a door.",
        ),
        Tool::new(
            "erase",
            "rubber",
            Stroke::Erase { points: points() },
            "Click a room, a door or a symbol; or drag over an area.",
        )
        .keyed("e"),
        Tool::new(
            "label",
            "spot",
            Stroke::Label { at: HERE, text: String::new() },
            "Write the words, and click where they go.",
        )
        .using("text"),
        Tool::new(
            "fill",
            "box",
            Stroke::Fill { district: District::Warren, points: corners },
            "Drag over bare rock. The dice dig a district there, and join it on.",
        )
        .using("district"),
    ]
}

fn doors() -> Vec<Tool> {
    let hint = "Click a wall between two floors, a passage, or a door that is to change.";
    let hang = |door: DoorKind| {
        let tool = Tool::new(door.word(), "spot", Stroke::Door { door, at: HERE }, hint);
        match door {
            DoorKind::Plain => tool.keyed("d"),
            DoorKind::Secret => tool.keyed("s"),
            _ => tool,
        }
    };
    let wall = Tool::new(
        "wall",
        "spot",
        Stroke::Wall { at: HERE },
        "Click a door or an opening, to wall it up.",
    );
    DoorKind::ALL.into_iter().map(hang).chain([wall]).collect()
}

fn stairs(stairs: StairKind) -> Tool {
    let hint = "Click a floor, or the rock beside one. Its other end is made too.";
    let stroke = Stroke::Stairs { stairs, at: HERE, to: FarEnd::default() };
    let tool = Tool::new(stairs.word(), "square", stroke, hint).using("to");
    if stairs == StairKind::Straight { tool.keyed("t") } else { tool }
}

fn trick(kind: TrickKind) -> Tool {
    use TrickKind::*;
    let stroke =
        Stroke::Trick { trick: kind, at: HERE, other: None, to: FarEnd::default(), seems: None };
    let tool = |gesture, hint| Tool::new(kind.word(), gesture, stroke, hint);
    match kind {
        FickleDoor => tool(
            "spot",
            "Click a straight wall with rock behind it. Two hidden rooms are dug there.",
        ),
        FalseDoor => tool("spot", "Click a blank wall."),
        _ if kind.is_a_door() => {
            tool("spot", "Click a wall between two floors, just on the side that it opens from.")
        }
        _ if kind.is_built_whole() => {
            tool("square", "Click in the rock: it brings its own rooms. Then join passages to it.")
        }
        ShiftingWall => tool("square", "Click where two passages cross."),
        Distortion | SlantingPassage | NaturalPassage | DeadEnd => {
            tool("square", "Click a passage.")
        }
        TransporterPassage => {
            tool("pair", "Drag from one straight passage to the one that it comes out in.")
        }
        Transporter | TouchTeleporter => {
            tool("pair", "Click to lead to another level, or drag to a spot on this one.")
                .using("to")
        }
        Trapdoor | Slide | GentleSlope | RandomStairs | SinkingRoom => {
            tool("square", "Click a floor. Its other end is made too.").using("to")
        }
        Pit | FalseStairs | DoublingStairs | TrapStairs => tool("square", "Click a floor."),
        _ => tool("square", "Click a room."),
    }
}

fn dressing() -> Vec<Tool> {
    let spreads = SPREADS.map(|thing| {
        Tool::new(
            thing.word(),
            "box",
            Stroke::Spread { thing, points: [HERE; 2] },
            "Drag over a floor.",
        )
    });
    let hint = "Click a floor; or drag the way that it should face.";
    let things = furniture().map(|thing| {
        Tool::new(thing.word(), "facing", Stroke::Furniture { thing, at: HERE, facing: None }, hint)
    });
    spreads.into_iter().chain(things).collect()
}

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
            "M-36 0h72M0-36v72M-24-11l-12 11 12 11M24-11l12 11-12 11M-11-24l11-12 11 12M-11 24l11 \
             12 11-12"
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
