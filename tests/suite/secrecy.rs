//! Nothing that the players are told or shown gives a trick away.

use serde_json::{Value, json};
use undercroft::Dungeon;

use crate::served::App;
use crate::springing::Scene;
use crate::support::{self, cannot, done, find, here, list, quietly, sample, text, told_players};

/// A served folder, to show any dungeon in.
struct Table {
    app: App,
    folder: tempfile::TempDir,
    shown: usize,
}

impl Table {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { app: App::serve(folder.path()), folder, shown: 0 }
    }

    fn save(&mut self, dungeon: &Dungeon) -> String {
        self.shown += 1;
        let file = format!("d{}", self.shown);
        dungeon.save_new(self.folder.path().join(&file)).unwrap();
        file
    }

    /// The last action's words for them, what the app would read aloud, their screen and their
    /// recap.
    fn all_that_players_get(&mut self, dungeon: &Dungeon) -> String {
        let file = self.save(dungeon);
        let view = self.app.look(&file, &json!({ "mode": "play", "level": "section" }));
        let (in_the_open, _) =
            text(&view["parts"]["panel"], "html").split_once("<section class=\"secret").unwrap();
        let aloud = in_the_open.split_once("</h2>").unwrap().1.split("<h3>Exits").next().unwrap();
        let screen: Value =
            serde_json::from_str(&self.app.get(&format!("/d/{file}/players/view"))).unwrap();
        let recap = self.app.get(&format!("/d/{file}/export?format=recap&for=players"));
        [&told_players(dungeon), aloud, text(&screen, "words"), &recap].join("\n")
    }

    fn has_a_dot(&mut self, dungeon: &Dungeon) -> bool {
        let file = self.save(dungeon);
        let map = done(self.folder.path(), &format!("export {file} --for players --format json"));
        list(&serde_json::from_str(&map).unwrap(), "sheets")
            .iter()
            .any(|sheet| !sheet["party"].is_null())
    }
}

/// Enough of a description to know it by.
fn opening(place: &Value) -> &str {
    text(place, "description").split(['.', ',', ';', ':']).next().unwrap()
}

/// Every name, note and trick's rule is replaced by a word that must never reach the players.
fn with_secrets_marked(dungeon: &Dungeon, is_unseen: impl Fn(&Value) -> bool) -> Dungeon {
    let mut all = support::json(dungeon);
    for place in
        all["places"].as_array_mut().unwrap().iter_mut().filter(|place| !place["level"].is_null())
    {
        place["name"] = json!("Arcanum");
        place["notes"] = json!(["Arcanum"]);
        if is_unseen(place) {
            place["description"] = json!("Arcanum.");
        }
    }
    Dungeon::from_json(&all.to_string()).unwrap()
}

#[test]
fn no_trick_is_told_in_any_state_of_the_party() {
    let mut table = Table::new();
    let kinds = "transporter transporter-passage gentle-slope nexus distortion illusion-room \
        mind-control-room geas-room shifting-wall pit sinking-room false-sinking-room touch-teleporter";
    for kind in kinds.split_whitespace() {
        let scene = Scene::of(kind);
        let hidden = match kind {
            "illusion-room" => scene.place(0),
            "transporter" => text(scene.way(0), "to"),
            _ => "",
        };
        for (gear, verb) in [("torches 9", "go"), ("torches 0", "go"), ("torches 9", "flee")] {
            let is_blind = gear == "torches 0" || verb == "flee";
            let is_unseen = |place: &Value| {
                place["id"] == hidden
                    || is_blind && list(scene.trick, "places").contains(&place["id"])
            };
            let mut scene =
                Scene { dungeon: with_secrets_marked(&scene.dungeon, is_unseen), ..scene };
            scene.act(&format!("party {gear}"));
            let door = scene.stand_outside();
            scene.act(&format!("{verb} {} trap=6", text(door, "id")));
            let arriving = table.all_that_players_get(&scene.dungeon);
            support::play(&mut scene.dungeon, "note Arcanum");
            let lingering = table.all_that_players_get(&scene.dungeon);
            for word in
                ["Arcanum", "ransporter", "llusion", "exus", "istortion", "Geas", "Unnoticed"]
            {
                let told = [&arriving, &lingering];
                assert!(
                    told.iter().all(|told| !told.contains(word)),
                    "{kind}, {gear}, {verb}: {told:?}"
                );
            }
        }
    }
}

#[test]
fn resting_in_a_transporters_twin_tells_of_the_room_that_they_walked_into() {
    let mut scene = Scene::of("transporter");
    let door = scene.stand_outside();
    scene.go(door, "");
    scene.act("rest");
    let told = Table::new().all_that_players_get(&scene.dungeon);
    assert!(told.contains(opening(find(scene.start, "places", &scene.place(0).into()))), "{told}");
    assert!(!told.contains(opening(&here(&scene.dungeon))), "{told}");
    let twin = scene.truth();
    scene.act("back");
    assert!(scene.truth() != twin && scene.truth() != scene.place(0), "back is by the door");
}

#[test]
fn an_illusion_is_told_as_real_until_they_see_through_it() {
    let mut scene = Scene::of("illusion-room");
    let door = scene.stand_outside();
    scene.go(door, "");
    let room = here(&scene.dungeon);
    let seeming = text(scene.trick, "description").strip_prefix("What is seen: ").unwrap();
    assert_eq!(told_players(&scene.dungeon).matches(seeming).count(), 1);
    assert!(!told_players(&scene.dungeon).contains(opening(&room)));
    scene.act("solved");
    assert!(told_players(&scene.dungeon).contains(opening(&room)));
}

#[test]
fn a_nexus_keeps_the_number_that_they_gave_it() {
    let mut scene = Scene::of("nexus");
    let door = scene.stand_outside();
    scene.go(door, "turns=2");
    let closet = find(scene.start, "ways", &scene.trick["states"][0]["opens"][0]);
    scene.go(closet, "");
    scene.act("wait 2 turns=6; back");
    let all = support::json(&scene.dungeon);
    let drawn = list(&all, "sketches").iter().filter(|sketch| sketch["source"] == scene.place(0));
    let numbers: Vec<u64> = drawn.filter_map(|sketch| sketch["number"].as_u64()).collect();
    assert!(numbers.len() == 2 && numbers[0] == numbers[1], "{numbers:?}");
}

#[test]
fn their_dot_is_only_on_floor_that_they_have_drawn() {
    let mut table = Table::new();
    let mut dungeon = sample();
    quietly(&mut dungeon, "go; go 12");
    assert!(table.has_a_dot(&dungeon));
    quietly(&mut dungeon, "flee 17");
    assert!(!table.has_a_dot(&dungeon));
    quietly(&mut dungeon, "flee 12");
    assert!(table.has_a_dot(&dungeon));
}

#[test]
fn a_fooled_party_is_not_led_by_the_true_route() {
    let mut scene = Scene::of("transporter");
    let door = scene.stand_outside();
    let outside = scene.truth();
    scene.go(door, "");
    cannot(&mut scene.dungeon, &format!("go @{}", outside.as_str().unwrap()), "their map is wrong");

    // A slope can be walked back, whatever they think of it.
    let mut scene = Scene::of("gentle-slope");
    let door = scene.stand_outside();
    let outside = scene.truth();
    scene.go(door, "");
    scene.go(scene.way(0), "");
    scene.act(&format!("go @{}", outside.as_str().unwrap()));
    assert_eq!(scene.truth(), outside);
}
