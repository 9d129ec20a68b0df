//! The depth-crawl, row by row and ruling by ruling, on the Night Floors.

use serde_json::{Value, json};
use undercroft::{Crawl, Dungeon, Pack};

use crate::support::{cannot, find, here, json, list, play, rolls, text, ways_from_here};

/// A location, a detail and an event that do nothing.
const QUIET: &str = "location=2 detail=1 event=2";

fn floors() -> Crawl {
    Crawl::depthcrawl("floors").pack(Pack::built_in("night-floors").unwrap())
}

fn start(crawl: Crawl) -> Dungeon {
    crawl.rolled("location", 2).rolled("detail", 1).rolled("event", 2).generate().unwrap()
}

/// In from the Smoking Room, and so many layers down.
fn down(layers: usize, house: &str) -> Dungeon {
    let mut dungeon = start(floors().entrance("Smoking Room").set("house", house));
    (0..layers).for_each(|_| drop(play(&mut dungeon, &format!("deeper {QUIET}"))));
    dungeon
}

fn is_stranded(dungeon: &Dungeon) -> bool {
    json(dungeon)["party"]["stranded"] == true
}

/// The ways from here, each as the layer that it leads to and whether it is one way.
fn offers(dungeon: &Dungeon) -> Vec<(Value, bool)> {
    let all = json(dungeon);
    let layer = |way: &Value| {
        if way["to"].is_null() {
            &way["to_depth"]
        } else {
            &find(&all, "places", &way["to"])["layer"]
        }
        .clone()
    };
    ways_from_here(dungeon).iter().map(|way| (layer(way), way["one_way"] == true)).collect()
}

#[test]
fn every_row_of_the_events() {
    let dog = "The Dog";
    let barbas = "Agent Barbas";
    for (house, event) in
        ["on", "off"].into_iter().flat_map(|house| (1..=20).map(move |event| (house, event)))
    {
        let mut dungeon = down(3, house);
        play(&mut dungeon, "back event=2; back event=2");
        let old_ways = offers(&dungeon);
        play(
            &mut dungeon,
            &format!("stay event={event} encounter=4 encounter=1 detail=11 layers=4 exit=1"),
        );
        let place = here(&dungeon);
        let met = match event {
            7 => json!([dog, barbas]),
            3..=10 => json!([dog]),
            _ => json!([]),
        };
        let pending = if [11, 13].contains(&event) { json!([dog]) } else { json!([]) };
        let details = if event == 12 {
            json!(["Recently used", "Flooded"])
        } else {
            json!(["Recently used"])
        };
        assert_eq!(
            (&place["encounters"], &place["pending"], &place["details"]),
            (&met, &pending, &details),
            "event {event}"
        );
        assert_eq!(list(&place, "residents").len(), usize::from(event == 8));
        let new_way = match event {
            15 => Some((json!(0), true)),
            16 => Some((json!(0), false)),
            17 => Some((json!(6), false)),
            18 => Some((json!(3), true)),
            19 => Some((json!(5), true)),
            _ => None,
        };
        let ways: Vec<_> =
            if event == 20 { Vec::new() } else { old_ways.into_iter().chain(new_way).collect() };
        assert_eq!(offers(&dungeon), ways, "event {event}");
        assert_eq!(
            (&place["key"], &json(&dungeon)["party"]["turn"]),
            (&json!("2"), &json!(6)),
            "event {event} forced a move"
        );
    }
}

#[test]
fn each_entrance_fixes_the_location_and_the_floor() {
    for (entrance, location, floor) in [
        ("macalister", "The Smoking Room", 4),
        ("Michelle's library", "Hotel Library", 4),
        ("bookshop", "Hotel Library", 4),
        ("Dorchester House", "Patient Rooms", 11),
        ("lift", "Elevator", 1),
    ] {
        let dungeon = start(floors().entrance(entrance));
        assert_eq!(
            (&here(&dungeon)["name"], &here(&dungeon)["layer"]),
            (&json!(location), &json!(0))
        );
        assert!(
            dungeon.to_markdown().unwrap().contains(&format!("layer 0, floor {floor},")),
            "{entrance}"
        );
    }
    let lifted = start(floors().entrance("elevator").depth(15));
    assert_eq!(rolls(&lifted, "detail"), [("1d20+15".into(), 16)]);
    assert!(lifted.to_markdown().unwrap().contains("layer 15, floor 16, Backstage"));
    assert!(
        floors()
            .entrance("bookshop")
            .depth(3)
            .generate()
            .unwrap_err()
            .to_string()
            .contains("layer 0 only")
    );
    assert!(floors().entrance("attic").generate().unwrap_err().hint().contains("Dorchester House"));
}

#[test]
fn the_new_layer_is_added_to_all_but_events() {
    let mut dungeon = down(2, "on");
    play(&mut dungeon, "deeper location=7 detail=9 event=3 encounter=2");
    let place = here(&dungeon);
    assert_eq!(
        (&place["name"], &place["details"], &place["encounters"]),
        (&json!("Courtyard"), &json!(["Flooded"]), &json!(["The Dog"]))
    );
    assert_eq!(rolls(&dungeon, "event"), [("1d20".into(), 3)]);
    play(&mut dungeon, "back event=2; deeper 4 event=2");
    assert_eq!(here(&dungeon)["id"], place["id"]);
}

#[test]
fn a_careless_party_rolls_a_d12() {
    let mut dungeon = down(1, "on");
    cannot(&mut dungeon, "stay careless event=16", "cannot show 16");
    for (actions, dice) in [
        ("careless; stay", "1d12"),
        ("deeper", "1d12"),
        ("careful; stay", "1d20"),
        ("meander", "1d12"),
        ("stay", "1d20"),
    ] {
        play(&mut dungeon, actions);
        assert_eq!(rolls(&dungeon, "event")[0].0, dice, "{actions}");
    }
}

#[test]
fn pending_encounters_wait_in_order_and_come_once() {
    let mut dungeon = down(0, "on");
    play(
        &mut dungeon,
        &format!(
            "stay event=11 encounter=5; stay event=13 encounter=1; deeper {QUIET}; stay event=3 encounter=1"
        ),
    );
    assert_eq!(here(&dungeon)["encounters"], json!(["Agent Barbas"]));
    play(&mut dungeon, "back event=4");
    assert_eq!(
        (&here(&dungeon)["pending"], rolls(&dungeon, "encounter").len()),
        (&json!(["Tomas Manuel"]), 0)
    );
    play(&mut dungeon, "stay event=7 encounter=3");
    assert_eq!(
        (&here(&dungeon)["encounters"], &here(&dungeon)["pending"]),
        (&json!(["The Dog", "Tomas Manuel", "Robert Robert Robert"]), &json!([]))
    );
}

#[test]
fn a_resident_is_there_when_the_party_returns() {
    let mut dungeon = down(0, "on");
    assert!(
        play(&mut dungeon, &format!("stay event=8 encounter=5; deeper {QUIET}; back event=2"))
            .contains("Living here: The Dog")
    );
    assert!(!play(&mut dungeon, "clear dog; go 2 event=2; back event=2").contains("Dog"));
}

#[test]
fn each_table_has_its_rule_for_a_roll_past_its_end() {
    let mut dungeon = start(floors().entrance("lift").depth(19));
    let said = play(
        &mut dungeon,
        "deeper location=20 detail=20 detail=12 event=3 encounter=20 encounter=26",
    );
    assert!(said.contains("40 is past the end of Locations, so its last row is taken"), "{said}");
    let place = here(&dungeon);
    assert_eq!(
        (&place["name"], &place["details"], &place["encounters"]),
        (&json!("Dorchester House"), &json!(["Flooded"]), &json!(["Tom Wright"]))
    );
    assert_eq!(
        [&rolls(&dungeon, "detail")[1].0, &rolls(&dungeon, "encounter")[1].0],
        ["1d20+1d10", "1d20+1d6-1"]
    );
    play(&mut dungeon, "deeper location=20 location=23 event=2");
    assert_eq!(
        (&here(&dungeon)["name"], &*rolls(&dungeon, "location")[1].0),
        (&json!("Gym"), "1d20+1d12")
    );
    play(&mut dungeon, "put outside; enter lift 19 event=2; deeper location=20");
    assert_eq!(here(&dungeon)["name"], "Dorchester House");
}

#[test]
fn a_meander_strands_the_party_until_an_event_links_them() {
    for (drift, layer) in [(1, 1), (4, 4)] {
        let mut dungeon = down(1, "on");
        play(&mut dungeon, &format!("meander drift={drift} {QUIET}"));
        assert_eq!(
            (&here(&dungeon)["layer"], list(&json(&dungeon), "ways").len(), is_stranded(&dungeon)),
            (&json!(layer), 2, true)
        );
        assert!(cannot(&mut dungeon, "back", "stranded").contains("deeper"));
        cannot(&mut dungeon, "leave", "no line leads");
        assert!(play(&mut dungeon.clone(), "link 2").contains("a way home again"));
        play(&mut dungeon, &format!("deeper {QUIET}; stay event=16"));
        assert!(!is_stranded(&dungeon));
        assert!(play(&mut dungeon, "go A event=2").contains("bearings"));
        assert!(list(&json(&dungeon), "places").iter().all(|place| place["lost"].is_null()));
    }
}

#[test]
fn with_nowhere_to_lead_a_way_makes_a_place_or_stands_idle() {
    let library = start(floors().entrance("Hotel Library"));
    for (event, said) in [(18, "stands idle"), (20, "only scenery")] {
        let mut dungeon = library.clone();
        assert!(play(&mut dungeon, &format!("stay event={event}")).contains(said));
        assert_eq!(list(&json(&dungeon), "ways").len(), 1);
    }
    let mut smoke = library.clone();
    play(&mut smoke, "stay event=15; go A detail=1 event=2");
    assert_eq!((&here(&smoke)["name"], is_stranded(&smoke)), (&json!("The Smoking Room"), false));
    let mut steps = library;
    play(&mut steps, &format!("stay event=16; go A {QUIET}; back event=2"));
    assert_eq!((&here(&steps)["key"], list(&json(&steps), "places").len()), (&json!("1"), 3));
}

#[test]
fn the_canal_and_a_collapse_may_strand_the_party_and_the_stacks_may_lead_out() {
    for actions in ["stay event=20", &format!("stay event=19 layers=2; go A {QUIET}")] {
        let mut dungeon = down(1, "on");
        assert!(play(&mut dungeon, actions).contains("stranded") && is_stranded(&dungeon));
        play(&mut dungeon, "deeper");
    }
    assert!(
        play(&mut down(1, "on"), "stay event=17; go A out")
            .contains("Michelle Vanfritz's apartment")
    );
}

#[test]
fn the_labyrinth_has_floors_of_its_own() {
    let mut dungeon = down(7, "on");
    play(&mut dungeon, &format!("deeper location=11 detail=1 event=2; go A {QUIET}"));
    for dice in ["1d20+1", "1d20+2", "1d20+3", "1d20+4", "1d20+5", "1d20+5"] {
        play(&mut dungeon, &format!("deeper {QUIET}"));
        assert_eq!(rolls(&dungeon, "location")[0].0, dice);
    }
    assert!(dungeon.to_markdown().unwrap().contains("floor -3, Whisper Labyrinth"));
}

#[test]
fn each_visit_has_a_new_map_and_the_notes_on_rows_stay() {
    let mut dungeon = down(1, "on");
    play(
        &mut dungeon,
        "note the dog: bit Tom; note a trapdoor: under the rug; stay event=12 detail=20",
    );
    cannot(&mut dungeon, "leave lift", "no way out of here");
    assert!(play(&mut dungeon, "leave").contains("Macalister"));
    cannot(&mut dungeon, "deeper", "outside");
    assert!(
        play(&mut dungeon, "enter lift 18 detail=12 event=3 encounter=5")
            .contains("Your note on The Dog: bit Tom")
    );
    let all = json(&dungeon);
    assert_eq!(
        (list(&all, "places").len(), &all["visits"][0]["places"][2]["notes"]),
        (2, &json!(["a trapdoor: under the rug"]))
    );
    assert!(play(&mut dungeon, "leave dorchester").contains("to Dorchester House"));
    assert!(play(&mut down(0, "on"), "back").contains("leaves"));
}

#[test]
fn a_reroll_takes_back_the_effects_of_what_it_replaces() {
    let state = |dungeon: &Dungeon| {
        let all = json(dungeon);
        let place = here(dungeon);
        let mut ways: Vec<String> =
            list(&all, "ways").iter().map(|way| text(way, "id").into()).collect();
        ways.sort();
        (
            ways,
            ["details", "encounters", "pending", "residents"].map(|field| place[field].clone()),
            all["party"].clone(),
        )
    };
    let mut before = down(2, "on");
    play(&mut before, "stay event=11");
    let mut quiet = before.clone();
    play(&mut quiet, "stay event=1");
    for event in 2..=20 {
        let mut dungeon = before.clone();
        play(
            &mut dungeon,
            &format!(
                "stay event={event}; {}",
                if event % 2 == 0 { "reroll event event=1" } else { "pick event weather" }
            ),
        );
        assert_eq!(state(&dungeon), state(&quiet), "event {event}");
    }
    play(&mut before, "pick location ice rink; pick detail 12");
    assert_eq!(
        (&here(&before)["name"], &here(&before)["details"]),
        (&json!("Ice Rink"), &json!(["Flooded"]))
    );
    cannot(&mut before, "pick location ice", "could be 22 (Ice Machine Room) and 24 (Ice Rink)");
}

#[test]
fn effects_come_from_the_rows_and_a_unique_one_comes_once_a_visit() {
    let text = "## Events\n| d2 | Event | Effect |\n|-|-|-|\n| 1 | Calm | |\n| 2 | Bang | erase exit; resident |\n\n\
        ## Locations\n| d2 | Location | Effect |\n|-|-|-|\n| 1 | Hall | |\n| 2 | Throne | unique |";
    let crawl =
        Crawl::depthcrawl("own").pack(Pack::new("own", [("own.md".into(), text.into())]).unwrap());
    for (house, second) in [("on", "Hall"), ("off", "Throne")] {
        let mut dungeon = crawl
            .clone()
            .set("house", house)
            .rolled("location", 2)
            .rolled("event", 1)
            .generate()
            .unwrap();
        play(&mut dungeon, "deeper location=2 location=1 detail=1 event=2");
        assert_eq!(
            (
                &here(&dungeon)["name"],
                is_stranded(&dungeon),
                list(&here(&dungeon), "residents").len()
            ),
            (&json!(second), true, 1)
        );
    }
}

#[test]
fn a_row_is_picked_from_the_table_of_its_layer() {
    let text = "## Encounters, depth 0-1\n\n1. Rats\n2. Bats\n\n## Encounters, depth 2-9\n\n1. Dragon of layer [[depth]]\n2. Lich\n";
    let crawl =
        Crawl::depthcrawl("1").pack(Pack::new("mine", [("mine.md".into(), text.into())]).unwrap());
    let said = play(&mut crawl.depth(5).generate().unwrap(), "pick encounter 1");
    assert!(said.contains("Dragon of layer 5"), "{said}");
}

#[test]
fn with_no_careless_die_a_careless_party_rolls_the_usual_one() {
    let mut dungeon = start(floors().set("careless-die", "off"));
    play(&mut dungeon, "stay careless");
    assert_eq!(rolls(&dungeon, "event")[0].0, "1d20");
}
