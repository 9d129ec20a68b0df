//! A party walks through each trick, with given rolls:
//! where it then is, and where it believes that it is.

use serde_json::Value;
use undercroft::Dungeon;

use crate::support::{cannot, find, json, list, quietly, rolls, text, told_players};
use crate::tricks::DUNGEONS;

pub struct Scene {
    pub dungeon: Dungeon,
    pub start: &'static Value,
    pub trick: &'static Value,
}

/// Where the party believes itself to be:
/// its sheet, the quarter turns of the level on it, and its point there.
#[derive(Debug, PartialEq, Clone, Copy)]
struct Belief(u64, u64, [f64; 2]);

impl Belief {
    fn squares_from(self, other: Self) -> f64 {
        assert_eq!(self.0, other.0, "they are on another sheet");
        (self.2[0] - other.2[0]).abs().max((self.2[1] - other.2[1]).abs())
    }
}

fn is_plain(way: &Value) -> bool {
    let is_odd = ["secret", "locked", "varies", "one_way"].iter().any(|flag| way[flag] == true);
    !is_odd && way["at"].is_array() && way["to"].is_string() && way["kind"] != "portcullis"
}

impl Scene {
    pub fn of(kind: &str) -> Self {
        Self::with(kind, |_| true)
    }

    /// The first such trick whose ways are all built.
    fn with(kind: &str, fits: impl Fn(&Value) -> bool) -> Self {
        let mut all = DUNGEONS.iter().flat_map(|(dungeon, start)| {
            let is_built = |trick: &&Value| {
                list(trick, "ways").iter().all(|id| find(start, "ways", id)["end"] != "unbuilt")
            };
            list(start, "tricks").iter().filter(is_built).map(move |trick| (dungeon, start, trick))
        });
        let (dungeon, start, trick) =
            all.find(|(.., trick)| trick["kind"] == kind && fits(trick)).unwrap();
        Self { dungeon: dungeon.clone(), start, trick }
    }

    pub fn place(&self, number: usize) -> &'static str {
        self.trick["places"][number].as_str().unwrap()
    }

    pub fn way(&self, number: usize) -> &'static Value {
        find(self.start, "ways", &self.trick["ways"][number])
    }

    fn ways_of(&self, place: &'static str) -> impl Iterator<Item = &'static Value> + use<> {
        list(self.start, "ways")
            .iter()
            .filter(move |way| way["from"] == place || way["to"] == place)
    }

    #[track_caller]
    pub fn act(&mut self, actions: &str) -> String {
        quietly(&mut self.dungeon, actions)
    }

    #[track_caller]
    pub fn go(&mut self, way: &Value, rolls: &str) -> String {
        self.act(&format!("go {} {rolls}", text(way, "id")))
    }

    /// Puts the party next to the trick's first place, and gives the way in.
    pub fn stand_outside(&mut self) -> &'static Value {
        // Each arm of a shifting wall varies, but all but one are open.
        let open = list(
            &self.trick["states"][self.trick["state"].as_u64().unwrap_or(0) as usize],
            "opens",
        );
        let mut ways = self.ways_of(self.place(0));
        let plain = self.ways_of(self.place(0)).find(|way| is_plain(way));
        let door = plain.or_else(|| ways.find(|way| open.contains(&way["id"]))).unwrap();
        self.act(&format!(
            "put {}",
            text(door, if door["from"] == self.place(0) { "to" } else { "from" })
        ));
        door
    }

    fn stand_at(&mut self, way: &Value, end: &str) {
        self.act(&format!("put {}", text(way, end)));
    }

    pub fn truth(&self) -> Value {
        json(&self.dungeon)["party"]["place"].clone()
    }

    fn frame(&self) -> Value {
        json(&self.dungeon)["expedition"]["frame"].clone()
    }

    fn belief(&self) -> Belief {
        let all = json(&self.dungeon);
        let frame = &all["expedition"]["frame"];
        let pair = |point: &Value| [0, 1].map(|axis| point[axis].as_f64().unwrap());
        let turns = frame["turns"].as_u64().unwrap();
        let [x, y] = (0..turns).fold(pair(&all["party"]["point"]), |[x, y], _| [-y, x]);
        Belief(
            frame["sheet"].as_u64().unwrap(),
            turns,
            [x + pair(&frame["offset"])[0], y + pair(&frame["offset"])[1]],
        )
    }

    /// Whether their map has a door on a way's stretch of wall.
    fn has_drawn(&self, way: &Value) -> bool {
        list(&json(&self.dungeon), "sketches")
            .iter()
            .flat_map(|sketch| list(sketch, "doors"))
            .any(|door| door["at"] == way["at"])
    }

    /// They must believe that they have gone a few steps, be told nothing of it, and be put right
    /// by `solved`.
    #[track_caller]
    fn is_fooled_by(&mut self, way: &Value, steps: f64) {
        let before = self.belief();
        let frame = self.frame();
        assert!(self.go(way, "").contains("Unnoticed"));
        assert!(self.belief().squares_from(before) <= steps, "{before:?} to {:?}", self.belief());
        assert_ne!(self.frame(), frame);
        let told = told_players(&self.dungeon);
        assert!(
            ["transport", "slope", "nexus", "evel"].iter().all(|word| !told.contains(word)),
            "{told}"
        );
        let mut solved = self.dungeon.clone();
        quietly(&mut solved, "solved");
        let all = json(&solved);
        let sheet = &all["sheets"][all["expedition"]["frame"]["sheet"].as_u64().unwrap() as usize];
        assert_eq!(
            (&sheet["frame"], &sheet["level"]),
            (&all["expedition"]["frame"], &find(&all, "places", &self.truth())["level"])
        );
        cannot(&mut solved, "solved", "right as it is");
    }
}

#[test]
fn a_trick_of_shape_is_mapped_as_it_is() {
    for kind in ["room-maze", "slanting-passage", "natural-passage", "dead-end", "wedge-room"] {
        let mut scene = Scene::of(kind);
        let door = scene.stand_outside();
        let frame = scene.frame();
        scene.go(door, "");
        assert_eq!((scene.truth(), scene.frame()), (scene.place(0).into(), frame), "{kind}");
    }
}

#[test]
fn a_maze_shows_only_as_much_as_they_have_walked() {
    let is_a_maze =
        |place: &&Value| place["district"] == "labyrinth" && list(place, "walls").len() > 10;
    let found = DUNGEONS
        .iter()
        .find_map(|(it, start)| Some((it, list(start, "places").iter().find(is_a_maze)?)));
    let (dungeon, maze) = found.unwrap();
    let mut dungeon = dungeon.clone();
    quietly(&mut dungeon, &format!("put {}", text(maze, "id")));
    let sketch = &json(&dungeon)["sketches"][0];
    assert!(sketch["number"] == 1 && sketch["floor"][0] != maze["outline"]);
}

#[test]
fn a_dead_end_corners_a_fleeing_party_which_maps_nothing() {
    let mut scene = Scene::of("dead-end");
    let door = scene.stand_outside();
    let sketches = json(&scene.dungeon)["sketches"].clone();
    assert!(scene.act(&format!("flee {}", text(door, "id"))).contains("cornered"));
    assert_eq!(json(&scene.dungeon)["sketches"], sketches);
}

#[test]
fn a_secret_door_is_wall_until_it_is_found() {
    for kind in ["wedge-room", "bolthole"] {
        let mut scene = Scene::of(kind);
        let door = (0..3).map(|way| scene.way(way)).find(|way| way["secret"] == true).unwrap();
        scene.stand_at(door, "from");
        scene.act("search search=3");
        cannot(&mut scene.dungeon, &format!("go {}", text(door, "id")), "has not found");
        assert!(!scene.has_drawn(door));
        scene.act("party elf; search search=4");
        assert!(scene.has_drawn(door));
        scene.go(door, "");
        assert_eq!(scene.truth(), door["to"]);
    }
}

#[test]
fn a_false_way_looks_true_and_leads_nowhere() {
    for (kind, seen) in [("false-door", "bare rock"), ("false-stairs", "blank wall")] {
        let mut scene = Scene::of(kind);
        let way = scene.way(0);
        scene.stand_at(way, "from");
        let frame = scene.frame();
        if kind == "false-door" {
            scene.act(&format!("force {} force=1", text(way, "id")))
        } else {
            scene.go(way, "")
        };
        assert!(told_players(&scene.dungeon).contains(seen));
        assert_eq!((scene.truth(), scene.frame()), (way["from"].clone(), frame));
        assert_eq!(scene.has_drawn(way), kind == "false-door");
    }
}

#[test]
fn a_one_way_door_can_be_come_back_by_while_its_spike_holds() {
    let mut scene = Scene::of("one-way-door");
    let door = scene.way(0);
    scene.stand_at(door, "from");
    let frame = scene.frame();
    scene.go(door, "");
    cannot(&mut scene.dungeon, "back", "from this side");
    scene.act("spike; back spike=5");
    assert_eq!(scene.truth(), door["to"]);
    scene.act("spike; back spike=4");
    assert_eq!((scene.truth(), scene.frame()), (door["from"].clone(), frame));
}

#[test]
fn a_stubborn_door_is_forced_from_one_side() {
    let mut scene = Scene::of("stubborn-door");
    let door = scene.way(0);
    scene.stand_at(door, "from");
    let frame = scene.frame();
    scene.go(door, "");
    cannot(&mut scene.dungeon, "back", "must be forced");
    scene.act("force force=3");
    assert_eq!(scene.truth(), door["to"]);
    scene.act("force force=2");
    assert_eq!((scene.truth(), scene.frame()), (door["from"].clone(), frame));
}

#[test]
fn a_fleeting_door_goes_and_stays_on_their_map() {
    let mut scene = Scene::with("fleeting-door", |trick| {
        list(&trick["states"][trick["state"].as_u64().unwrap_or(0) as usize], "opens").len() == 1
    });
    let door = scene.way(0);
    scene.stand_at(door, "from");
    scene.go(door, "turns=2");
    scene.act("wait 2 turns=3");
    cannot(&mut scene.dungeon, "back", "not there now");
    assert!(scene.has_drawn(door));
    scene.act("wait 3 turns=6; back");
    assert_eq!(scene.truth(), door["from"]);
}

#[test]
fn a_fickle_door_and_random_stairs_choose_by_odd_and_even() {
    for (kind, roll) in [("fickle-door", "door"), ("random-stairs", "stairs")] {
        for face in 1..=6 {
            let mut scene = Scene::of(kind);
            scene.stand_at(scene.way(0), "from");
            scene.act("search search=1");
            let before = scene.belief();
            scene.go(scene.way(0), &format!("{roll}={face}"));
            assert_eq!(scene.truth(), scene.way(1 - face % 2)["to"]);
            assert!(
                scene.truth() == "surface"
                    || (scene.belief().0 == before.0) == (kind == "fickle-door")
            );
        }
    }
}

#[test]
fn a_shifting_wall_blocks_the_arm_that_is_rolled() {
    for face in 1..=6_usize {
        let mut scene = Scene::of("shifting-wall");
        let state = |number: usize| &scene.trick["states"][number];
        let was = scene.trick["state"].as_u64().unwrap_or(0) as usize;
        let now = face - 1;
        let first = list(state(was), "opens")[0].clone();
        let open = list(state(if face > 4 { was } else { now }), "opens");
        let door = find(scene.start, "ways", &first);
        scene.stand_at(door, if door["from"] == scene.place(0) { "to" } else { "from" });
        let frame = scene.frame();
        scene.go(door, &format!("wall={face}"));
        assert!(!told_players(&scene.dungeon).contains("shift") && scene.frame() == frame);
        for arm in list(scene.trick, "ways") {
            assert_eq!(
                scene.dungeon.clone().act(&format!("go {}", arm.as_str().unwrap())).is_ok(),
                open.contains(arm)
            );
        }
    }
}

#[test]
fn a_nexus_turns_and_they_draw_another_closet_where_the_first_was() {
    let mut scene = Scene::of("nexus");
    let door = scene.stand_outside();
    scene.go(door, "turns=2");
    let closet = find(scene.start, "ways", &scene.trick["states"][0]["opens"][0]);
    scene.go(closet, "");
    let first = (scene.truth(), scene.belief());
    scene.act("back; wait 2 turns=6");
    assert!(!told_players(&scene.dungeon).contains("turn"));
    scene.go(closet, "");
    assert_ne!(scene.truth(), first.0);
    assert!(scene.belief().squares_from(first.1) < 0.5 && scene.belief().1 != first.1.1);
    scene.act("back");
    assert_eq!(scene.belief().1, first.1.1);
}

#[test]
fn a_pit_opens_on_one_or_two() {
    let has = |trick: &Value, variant: &str| list(trick, "variants").contains(&variant.into());
    for lid in [false, true] {
        let mut scene = Scene::with("pit", |trick| has(trick, "lid") == lid);
        let door = scene.stand_outside();
        let is_drawn =
            |scene: &Scene| json(&scene.dungeon)["sketches"].to_string().contains("\"pit\"");
        scene.go(door, "trap=3");
        assert!(!is_drawn(&scene) && !told_players(&scene.dungeon).contains("pit"));
        scene.act("back");
        assert!(
            scene.go(door, "trap=2 fall=2 damage=5").contains("for 5 damage") && is_drawn(&scene)
        );
        cannot(&mut scene.dungeon, "back", "in the pit");
        if lid {
            cannot(&mut scene.dungeon, "climb", "lid");
        }
        let turn = json(&scene.dungeon)["party"]["turn"].as_u64().unwrap();
        scene.act(if lid { "haul" } else { "climb" });
        assert_eq!(json(&scene.dungeon)["party"]["turn"], turn + 1);
        scene.act("back; back");
        assert!(rolls(&scene.dungeon, "trap").is_empty());
    }
}

#[test]
fn a_move_that_they_notice_starts_a_new_sheet() {
    for kind in ["trapdoor", "slide", "doubling-stairs", "trap-stairs", "touch-teleporter"] {
        let mut scene = Scene::of(kind);
        let way = (0..3).map(|way| scene.way(way)).find(|way| way["at"].is_null()).unwrap();
        scene.stand_at(way, "from");
        scene.act("search search=1");
        let sheet = scene.belief().0;
        let sketches = json(&scene.dungeon)["sketches"].to_string();
        assert!(!sketches.contains("\"sign\""), "{kind}");
        assert!(kind != "slide" || sketches.contains("\"stairs\""));
        if kind == "touch-teleporter" {
            scene.act("touch")
        } else {
            scene.go(way, "")
        };
        assert_eq!(scene.truth(), way["to"], "{kind}");
        assert!(scene.truth() == "surface" || scene.belief().0 == sheet + 1, "{kind}");
        assert!(!["slide", "trap-stairs"].contains(&kind) || scene.dungeon.act("back").is_err());
    }
}

#[test]
fn a_gentle_slope_and_the_transporters_go_unnoticed() {
    for kind in ["gentle-slope", "transporter", "transporter-passage"] {
        let mut scene = Scene::of(kind);
        let door = scene.stand_outside();
        let jump = scene.way(0);
        if kind == "gentle-slope" {
            scene.go(door, "");
        }
        scene.is_fooled_by(if kind == "gentle-slope" { jump } else { door }, 25.0);
        assert_eq!(scene.truth(), jump["to"], "{kind}");
    }
}

#[test]
fn the_twin_of_a_transporter_is_told_as_the_room_that_they_walked_into() {
    let mut scene = Scene::of("transporter");
    let door = scene.stand_outside();
    scene.go(door, "");
    assert!(
        told_players(&scene.dungeon)
            .contains(text(find(scene.start, "places", &scene.place(0).into()), "description"))
    );
}

#[test]
fn a_distortion_is_drawn_as_long_as_it_seems() {
    let mut scene = Scene::of("distortion");
    let door = scene.stand_outside();
    let mut plain = Scene::of("distortion");
    let far = scene.ways_of(scene.place(0)).find(|way| *way != door).unwrap();
    let before = scene.belief();
    let frame = scene.frame();
    scene.go(door, "");
    scene.go(far, "");
    plain.dungeon = scene.dungeon.clone();
    plain.act("solved");
    assert_eq!(plain.frame(), frame);
    let outline =
        find(scene.start, "places", &scene.place(0).into())["outline"][0].as_array().unwrap();
    let apart = |a: &Value, b: &Value| {
        (0..2)
            .map(|axis| (a[axis].as_f64().unwrap() - b[axis].as_f64().unwrap()).abs())
            .fold(0.0, f64::max)
    };
    let length = outline.iter().map(|corner| apart(corner, &outline[0])).fold(0.0, f64::max);
    let error = (scene.trick["seems"].as_f64().unwrap() / 10.0 - length).abs();
    assert!(
        (scene.belief().squares_from(plain.belief()) - error).abs() < 0.05
            && scene.belief().0 == before.0
    );
}

#[test]
fn a_sinking_room_holds_its_door_and_a_false_one_is_told_the_same() {
    let told = ["sinking-room", "false-sinking-room"].map(|kind| {
        let mut scene = Scene::of(kind);
        let door = scene.stand_outside();
        let sheet = scene.belief().0;
        scene.go(door, "turns=2");
        let told = told_players(&scene.dungeon);
        assert_eq!(
            (scene.truth() == scene.place(0), scene.belief().0),
            (kind != "sinking-room", sheet + 1)
        );
        cannot(&mut scene.dungeon, "go A", "held until");
        assert!(scene.act("wait").contains("rests for 3 turns"));
        scene.act("go A");
        told.split('.').next().unwrap().to_owned()
    });
    assert_eq!(told[0], told[1]);
}

#[test]
fn a_room_under_magic_tells_the_referee_and_not_the_players() {
    for (kind, name) in [
        ("illusion-room", "Illusion"),
        ("mind-control-room", "Mind-control"),
        ("geas-room", "Geas"),
    ] {
        let mut scene = Scene::of(kind);
        let door = scene.stand_outside();
        let frame = scene.frame();
        assert!(scene.go(door, "").contains(name));
        assert!(!told_players(&scene.dungeon).to_lowercase().contains(&name.to_lowercase()));
        assert_eq!((scene.truth(), scene.frame()), (scene.place(0).into(), frame));
    }
}
