//! The stocking against the exact odds.
//! The figures are written out here, so that a slip in the pack shows.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;
use undercroft::Underworld;

use crate::support::{done, json, list, text};

/// A depth in each band: its lists; silver's die and unit; gold's unit; the chance and die of gems;
/// the chance of magic.
type Band = (u64, &'static str, u64, u64, u64, f64, usize, f64);

const DEPTHS: [Band; 8] = [
    (1, "112234", 6, 100, 10, 0.05, 6, 0.05),
    (2, "123345", 12, 100, 100, 0.10, 6, 0.05),
    (3, "234456", 12, 100, 100, 0.10, 6, 0.05),
    (5, "344556", 6, 1000, 200, 0.20, 6, 0.10),
    (6, "455566", 6, 2000, 500, 0.30, 6, 0.15),
    (9, "556666", 6, 5000, 1000, 0.40, 12, 0.20),
    (12, "566666", 6, 5000, 2000, 0.50, 12, 0.25),
    (40, "666666", 6, 10000, 5000, 0.50, 12, 0.30),
];

/// As it is written: a plan would say who lives where, and what a jewel is worth.
fn stock(depth: u64, rooms: u32, more: &str) -> Value {
    serde_json::from_str(&done(
        Path::new("."),
        &format!("stock --depth {depth} --rooms {rooms} --json --set plan=off{more}"),
    ))
    .unwrap()
}

/// Within four standard deviations.
#[track_caller]
fn about<T>(what: &str, chance: f64, trials: &[T], hit: impl Fn(&T) -> bool) {
    let count = trials.len() as f64;
    let hits = trials.iter().filter(|trial| hit(trial)).count() as f64;
    let spread = (count * chance * (1.0 - chance)).sqrt();
    assert!(
        count > 100.0 && (hits - count * chance).abs() <= 4.0 * spread,
        "{what}: {hits} of {count}, for a chance of {chance}"
    );
}

#[test]
fn each_depth_follows_its_row() {
    for (depth, lists, silver_die, silver, gold, gem_chance, gem_die, magic) in DEPTHS {
        let level = stock(depth, 6000, " --seed odds");
        let rooms: Vec<&Value> =
            list(&level, "rooms").iter().filter(|room| room["placed"] == false).collect();
        let (lairs, empty): (Vec<&Value>, Vec<&Value>) =
            rooms.iter().partition(|room| !list(room, "creatures").is_empty());
        let hoards: Vec<&Value> =
            rooms.iter().map(|room| &room["treasure"]).filter(|hoard| hoard.is_object()).collect();
        about("a creature", 1.0 / 3.0, &rooms, |room| !list(room, "creatures").is_empty());
        about("guarded treasure", 0.5, &lairs, |room| room["treasure"].is_object());
        about("unguarded treasure", 1.0 / 6.0, &empty, |room| room["treasure"].is_object());
        assert!(
            empty
                .iter()
                .all(|room| room["treasure"].is_null()
                    || room["treasure"]["concealment"].is_string())
        );
        assert!(lairs.iter().all(|room| room["creatures"][0]["name"] != "ochre jelly"));
        for number in 1..=6 {
            let chance = lists.matches(&number.to_string()).count() as f64 / 6.0;
            about("a list", chance, &lairs, |room| room["creatures"][0]["list"] == number);
        }
        for face in 1..=silver_die {
            about("silver", 1.0 / silver_die as f64, &hoards, |hoard| {
                hoard["silver"] == face * silver
            });
        }
        for face in 0..=6 {
            about("gold", if face == 0 { 0.5 } else { 1.0 / 12.0 }, &hoards, |hoard| {
                hoard["gold"] == face * gold
            });
        }
        for (kind, chance, most) in
            [("gems", gem_chance, gem_die), ("jewellery", gem_chance, gem_die), ("magic", magic, 1)]
        {
            about(kind, chance, &hoards, |hoard| !list(hoard, kind).is_empty());
            assert_eq!(
                hoards.iter().map(|hoard| list(hoard, kind).len()).max(),
                Some(most),
                "{kind} at depth {depth}"
            );
        }

        // A gem averages 233.5 gp before one in six is raised, and a piece of jewellery 3,410.
        let pieces = gem_chance * (gem_die as f64 + 1.0) / 2.0;
        let gem = 233.5 * 5.0 / 6.0
            + (0.1 * 50.0 + 0.15 * 100.0 + 0.5 * 500.0 + 0.15 * 1000.0 + 0.1 * 5000.0) / 6.0;
        let hoard = (silver_die + 1) as f64 * silver as f64 / 20.0
            + 1.75 * gold as f64
            + pieces * (gem + 3410.0);
        let expected = rooms.len() as f64 * hoard * 5.0 / 18.0;
        assert!(
            (level["totals"]["expected"].as_f64().unwrap() - expected).abs() <= 1.0,
            "{} for {expected}",
            level["totals"]["expected"]
        );
    }
}

#[test]
fn gems_jewellery_and_magic_follow_their_tables() {
    let level = stock(13, 25_000, " --seed values");
    let rooms = list(&level, "rooms");
    let all = |kind: &str| -> Vec<&Value> {
        rooms
            .iter()
            .filter(|room| room["placed"] == false)
            .flat_map(|room| list(&room["treasure"], kind))
            .collect()
    };
    let gems = all("gems");
    let jewellery = all("jewellery");
    let magic = all("magic");
    let mut step_below = 0.0;
    for (value, chance) in
        [(10, 0.1), (50, 0.15), (100, 0.5), (500, 0.15), (1000, 0.1), (5000, 0.0)]
    {
        about("a gem", chance * 5.0 / 6.0 + step_below / 6.0, &gems, |gem| **gem == value);
        step_below = chance;
    }
    about("cheap jewellery", 0.2 * 81.0 / 216.0, &jewellery, |jewel| {
        jewel["value"].as_u64() < Some(1000)
    });
    about("middling jewellery", 0.6 / 6.0 + 0.2 / 10.0, &jewellery, |jewel| jewel["value"] == 4000);
    about("fine jewellery", 0.2 * 0.4, &jewellery, |jewel| jewel["value"].as_u64() > Some(6000));
    let kinds = [
        ("sword", 20),
        ("armour", 15),
        ("other weapon", 5),
        ("potion", 25),
        ("scroll", 20),
        ("ring", 5),
        ("wand or staff", 5),
        ("other", 5),
    ];
    for (kind, percent) in kinds {
        about(kind, 0.0075 * f64::from(percent), &magic, |item| item["kind"] == kind);
    }
    let maps: Vec<&Value> = magic.iter().copied().filter(|item| item["kind"] == "map").collect();
    for (shows, chance) in [("treasure", 0.6), ("magic", 0.3), ("both", 0.1)] {
        about(shows, chance, &maps, |map| map["shows"] == shows);
    }
    for map in maps {
        let there = &rooms
            [text(map, "leads_to").trim_start_matches("13-").parse::<usize>().unwrap() - 1]["treasure"];
        assert!(
            there.is_object()
                && (map["shows"] == "treasure"
                    || list(there, "magic").iter().any(|item| item["kind"] != "map"))
        );
    }
    let wizards: Vec<&Value> =
        rooms.iter().filter(|room| room["creatures"][0]["name"] == "wizards").collect();
    about("four apprentices", 0.25, &wizards, |room| {
        room["creatures"][1]["name"] == "apprentices" && room["creatures"][1]["count"] == 4
    });
    about("six bodyguards", 1.0 / 6.0, &wizards, |room| {
        room["creatures"][2]["name"] == "bodyguards" && room["creatures"][2]["count"] == 6
    });
}

#[test]
fn the_lists_are_those_of_the_rules_and_each_creature_has_its_figures() {
    let lists = [
        "kobolds, goblins, skeletons, orcs, giant rats, centipedes, bandits, spiders",
        "hobgoblins, zombies, lizards, warriors, conjurers, gnolls, thouls, ghouls, berserkers, theurgists",
        "wights, heroes, giant hogs, giant ants, thaumaturgists, swashbucklers, magicians, giant snakes, giant weasels",
        "wraiths, ogres, evil priests, myrmidons, giant beetles, giant scorpions, lycanthropes, gargoyles, white apes, enchanters",
        "trolls, superheroes, wyverns, wyverns, spectres, mummies, minotaurs, manticores, cockatrices, sorcerers, hydra of 6-8 heads, medusae",
        "giants, hydra of 9-12 heads, dragons, basilisks, gorgons, chimeras, vampires, lords, spectres, wizards, evil high priests, purple worms",
    ];
    let levels = [2, 8].map(|depth| stock(depth, 9000, " --seed lists"));
    let creatures: Vec<&Value> = levels
        .iter()
        .flat_map(|level| list(level, "rooms"))
        .flat_map(|room| list(room, "creatures").first())
        .collect();
    for (names, number) in lists.into_iter().zip(1..) {
        let names: Vec<&str> = names.split(", ").collect();
        let met: Vec<&Value> =
            creatures.iter().copied().filter(|met| met["list"] == number).collect();
        assert_eq!(
            met.iter().map(|met| text(met, "name")).collect::<BTreeSet<_>>(),
            names.iter().copied().collect()
        );
        for name in &names {
            about(
                name,
                names.iter().filter(|other| *other == name).count() as f64 / names.len() as f64,
                &met,
                |met| met["name"] == *name,
            );
        }
    }
    assert!(
        creatures
            .iter()
            .all(|met| met["count"] == list(met, "hit_points").len()
                && !text(met, "doing").is_empty())
    );
}

#[test]
fn a_level_has_one_to_three_prizes_and_oozes() {
    let dungeon = json(
        &Underworld::new("prizes")
            .levels(12)
            .size(30, 30)
            .set("tricks", "0")
            .set("plan", "off")
            .generate()
            .unwrap(),
    );
    let counts = |test: &dyn Fn(&Value) -> bool| -> BTreeSet<usize> {
        let on = |level: &Value| {
            list(&dungeon, "places")
                .iter()
                .filter(|place| place["level"] == level["id"] && test(place))
                .count()
        };
        list(&dungeon, "levels").iter().map(on).collect()
    };
    assert_eq!(
        counts(
            &|place| place["placed"] == true && !list(&place["treasure"], "jewellery").is_empty()
        ),
        [1, 2, 3].into()
    );
    assert_eq!(
        counts(&|place| place["kind"] == "passage" && !list(place, "creatures").is_empty()),
        [1, 2, 3].into()
    );
}

#[test]
fn without_the_house_rule_a_prize_room_may_hold_more() {
    let silver = |more: &str| -> Vec<u64> {
        let level = stock(1, 500, &format!(" --seed house --set prizes=100{more}"));
        list(&level, "rooms")
            .iter()
            .filter(|room| room["placed"] == true)
            .map(|room| room["treasure"]["silver"].as_u64().unwrap())
            .collect()
    };
    let with = silver("");
    let without = silver(" --set house=off");
    assert!(with.iter().all(|silver| *silver <= 600) && without.iter().any(|silver| *silver > 600));
    assert!(with.iter().zip(&without).all(|(with, without)| with <= without));
}

#[test]
fn the_key_flags_what_is_too_deep_and_works_out_the_wanderers() {
    let key = done(
        Path::new("."),
        "stock --depth 1 --rooms 60 --seed flags --set party=3 --set plan=off",
    )
    .split_whitespace()
    .collect::<Vec<_>>()
    .join(" ");
    let level = stock(1, 60, " --seed flags --set party=3");
    let deadly = list(&level, "rooms")
        .iter()
        .filter(|room| room["creatures"][0]["list"].as_u64() >= Some(3))
        .count();
    assert_eq!((deadly > 0, key.matches("deadly for this depth").count()), (true, deadly));
    assert!(
        key.contains("On 1–2: list 1, 1d8 1 1–6 kobolds")
            && key.contains("For 1–3, 1d6 gives 1, 1, 1, 2, 2, 3."),
        "{key}"
    );
}
