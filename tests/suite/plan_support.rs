//! What must hold of any plan, worked out from the JSON and the key alone.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::LazyLock;

use serde_json::Value;
use undercroft::{Dungeon, Underworld};

use crate::support::{self, find, is_room, list, text};

pub static PLANNED: LazyLock<Dungeon> =
    LazyLock::new(|| Underworld::new("hearth").levels(3).generate().unwrap());

pub const OPENERS: [&str; 3] = ["key", "lever", "password"];

pub fn key_of(dungeon: &Dungeon) -> String {
    support::exported(dungeon, "markdown")
}

pub fn links_of_kind<'a>(all: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    list(all, "links").iter().filter(move |link| link["kind"] == kind)
}

/// How many rooms one enters on the shortest walk to each place.
fn rooms_away<'a>(all: &'a Value, start: &'a str) -> BTreeMap<&'a str, u32> {
    let mut away = BTreeMap::new();
    let mut todo = VecDeque::from([(start, 0)]);
    while let Some((here, rooms)) = todo.pop_front() {
        if rooms > 4 || away.get(here).is_some_and(|known| *known <= rooms) {
            continue;
        }
        away.insert(here, rooms);
        for way in list(all, "ways").iter().filter(|way| way["to"].is_string()) {
            for (near, far) in [("from", "to"), ("to", "from")] {
                if way[near] == here {
                    let is_a_room = is_room(&find(all, "places", &way[far]));
                    todo.push_back((text(way, far), rooms + u32::from(is_a_room)));
                }
            }
        }
    }
    away
}

/// The locks with a fastening that a party which forces nothing comes to, and cannot open.
fn locks_left_shut(all: &Value) -> Vec<&str> {
    let mut reached = BTreeSet::from(["surface"]);
    loop {
        let is_shut = |way: &Value| {
            let mut openers = list(all, "links").iter().filter(|link| link["way"] == way["id"]);
            way["locked"] == true
                && way["fastening"].is_string()
                && !openers.any(|link| reached.contains(text(link, "from")))
        };
        let mut stops = Vec::new();
        let mut further = Vec::new();
        for way in list(all, "ways").iter().filter(|way| way["to"].is_string()) {
            for (near, far) in [("from", "to"), ("to", "from")] {
                if reached.contains(text(way, near)) && (near == "from" || way["one_way"] == false)
                {
                    match is_shut(way) {
                        true => stops.push(text(way, "id")),
                        false => further.push(text(way, far)),
                    }
                }
            }
        }
        let before = reached.len();
        reached.extend(further);
        if reached.len() == before {
            return stops;
        }
    }
}

/// No entry points at something that is gone.
#[track_caller]
pub fn assert_is_true_to_itself(dungeon: &Dungeon, when: &str) {
    let all = support::json(dungeon);
    // Reading it back refuses any id that names nothing.
    Dungeon::from_json(&dungeon.to_json()).unwrap_or_else(|error| panic!("{when}: {error}"));
    assert_eq!(locks_left_shut(&all), [""; 0], "{when}");
    for faction in list(&all, "factions") {
        let seat = find(&all, "places", &faction["leader"]["place"]);
        let is_there = |band: &Value| band["called"] == faction["leader"]["name"];
        let is_at_home = list(seat, "creatures").iter().any(is_there);
        assert!(is_at_home || seat["kind"] == "surface", "{when}: {faction}");
    }
    for link in list(&all, "links") {
        let to = find(&all, "places", &link["to"]);
        let concern = &link["concern"];
        let has = |records, name: &Value| list(to, records).iter().any(|it| it["name"] == *name);
        assert!(link["from"] != link["to"], "{when}: {link}");
        assert!(concern != "prize" || to["prize"] == true, "{when}: {link}");
        assert!(concern["band"].is_null() || has("creatures", &concern["band"]), "{when}: {link}");
        assert!(concern["thing"].is_null() || has("things", &concern["thing"]), "{when}: {link}");
    }
    for warning in links_of_kind(&all, "warning") {
        let rooms = rooms_away(&all, text(warning, "to")).get(text(warning, "from")).copied();
        assert!(rooms.is_some_and(|rooms| rooms <= 3), "{when}: {warning}");
    }
    let key = key_of(dungeon);
    let slot = key.find('{').or(key.find("\\[\\["));
    assert!(slot.is_none(), "{when}: {}", key[slot.unwrap()..].lines().next().unwrap());
}

/// What the dice promise of a dungeon that nobody has changed.
#[track_caller]
pub fn assert_keeps_its_promises(all: &Value, when: &str) {
    let sources = |kinds: &[&str], place: &Value| -> BTreeSet<&str> {
        let links = list(all, "links").iter().filter(|link| link["to"] == place["id"]);
        let links =
            links.filter(|link| kinds.contains(&text(link, "kind")) && link["true"] != false);
        links.map(|link| text(link, "from")).collect()
    };
    assert!(find(all, "places", &all["goal"]["place"])["prize"] == true, "{when}");
    for place in list(all, "places") {
        let id = text(place, "id");
        let is_an_ooze = |band: &Value| band["name"] == "ochre jelly";
        assert!(
            !is_room(&place) || !list(place, "creatures").iter().any(is_an_ooze),
            "{when}: {id}"
        );
        if place["prize"] == true {
            assert!(sources(&["clue"], place).len() >= 3, "{when}: the prize in {id}");
        }
        if list(place, "creatures").iter().any(|band| band["deadly"] == true) {
            assert!(!sources(&["warning"], place).is_empty(), "{when}: the lair in {id}");
        }
    }
    for way in list(all, "ways").iter().filter(|way| way["locked"] == true) {
        let opens =
            |link: &Value| link["way"] == way["id"] && OPENERS.contains(&text(link, "kind"));
        assert!(list(all, "links").iter().any(opens), "{when}: {way}");
    }
    for faction in list(all, "factions") {
        for part in ["name", "about", "want", "fear", "offer", "alarm"] {
            assert!(!text(faction, part).is_empty(), "{when}: no {part} in {faction}");
        }
        assert!(!list(faction, "relations").is_empty(), "{when}: {faction}");
    }
}
