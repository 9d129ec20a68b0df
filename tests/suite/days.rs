//! Days pass: the factions answer the party, and the dungeon stays whole.

use proptest::prelude::*;
use serde_json::Value;
use undercroft::{Dice, Dungeon, DungeonFile, Stream, Underworld};

use crate::support::{cannot, cases, done, exported, is_room, json, list, play, text};

const THEMES: [&str; 6] =
    ["underworld", "drowned-mine", "bone-abbey", "star-well", "buried-garden", "dread-ministry"];

fn three_levels(seed: &str) -> Dungeon {
    Underworld::new(seed).levels(3).generate().unwrap()
}

fn lives(place: &Value) -> impl Iterator<Item = &Value> {
    let is_dead =
        |band: &Value| ["slain", "cleared"].contains(&text(&place["fates"], text(band, "name")));
    list(place, "creatures").iter().filter(move |band| !is_dead(band))
}

fn handle(place: &Value) -> String {
    format!("{}-{}", text(place, "level"), text(place, "key"))
}

fn lairs_of<'a>(all: &'a Value, faction: &Value) -> Vec<&'a Value> {
    let is_theirs = |place: &&Value| lives(place).any(|band| band["faction"] == faction["id"]);
    list(all, "places").iter().filter(is_theirs).collect()
}

fn sack(dungeon: &mut Dungeon, rooms: &[&Value]) {
    let rooms = rooms.iter().map(|room| handle(room)).collect::<Vec<_>>().join(" ");
    play(dungeon, &format!("record {rooms} cleared {rooms} looted {rooms}"));
}

fn changed(dungeon: &Dungeon) -> Vec<Value> {
    let all = json(dungeon);
    let today = &all["expedition"]["affairs"]["day"];
    list(&all, "places").iter().filter(|it| it["changed_on"] == *today).cloned().collect()
}

#[test]
fn twelve_weeks_change_ten_places_and_only_those_are_printed_again() {
    for seed in ["1", "2", "3"] {
        let mut dungeon = three_levels(seed);
        let before = dungeon.key().unwrap();
        let bulletin = play(&mut dungeon, "pass 84 apply");
        assert!(bulletin.lines().count() <= 13 && bulletin.len() < 3_000, "{bulletin}");
        let changed = changed(&dungeon);
        assert!(changed.len() >= 10, "{seed}: {bulletin}");
        for (old, new) in before.iter().zip(dungeon.key().unwrap()) {
            let is_marked = changed.iter().any(|place| place["id"] == new.place());
            assert!(is_marked || old.seen() == new.seen(), "{}", new.place());
        }
        assert_eq!(exported(&dungeon, "changes").matches("<article").count(), changed.len());
    }
}

#[test]
fn two_parties_get_different_bulletins_with_their_causes() {
    let dungeon = three_levels("4");
    let all = json(&dungeon);
    let on_the_first = |faction: &&Value| text(&faction["leader"], "place").starts_with("1-");
    let factions: Vec<&Value> = list(&all, "factions").iter().filter(on_the_first).collect();
    let bulletins = [factions[0], factions[1]].map(|faction| {
        let mut own = dungeon.clone();
        let lairs = lairs_of(&all, faction);
        let room = lairs.into_iter().find(|it| it["id"] != faction["leader"]["place"]).unwrap();
        sack(&mut own, &[room]);
        let bulletin = play(&mut own, "pass 7 apply").to_lowercase();
        let first = bulletin.lines().nth(1).unwrap();
        assert!(first.contains(&text(faction, "name").to_lowercase()), "{bulletin}");
        assert!(first.contains("because the party killed") && first.contains(&handle(room)));
        bulletin
    });
    assert_ne!(bulletins[0], bulletins[1]);
}

#[test]
fn it_is_only_proposed_and_a_line_can_be_struck_out_or_rolled_again() {
    let mut dungeon = three_levels("5");
    let before = dungeon.clone();
    let line = |bulletin: &str| bulletin.lines().nth(1).unwrap().to_owned();
    let first = line(&play(&mut dungeon, "pass 7"));
    let number = first.split('.').next().unwrap();
    assert!(dungeon == before);
    assert!(line(&play(&mut dungeon, &format!("pass 7 strike {number}"))).contains("Struck out"));
    let mut again =
        (1..6).map(|tries| format!("pass 7 again{}", format!(" {number}").repeat(tries)));
    assert!(again.any(|action| line(&play(&mut dungeon, &action)) != first));
    assert_eq!(line(&play(&mut dungeon, "pass 7 apply")), first);

    let mut quiet = before.clone();
    play(&mut quiet, "pass 7 strike 1 2 3 4 5 6 apply");
    assert!(changed(&quiet).is_empty());
    play(&mut quiet, "put 1-1");
    cannot(&mut quiet, "pass 7", "still below");
    cannot(&mut quiet, "pass 0", "not a number of days");
}

#[test]
fn what_is_locked_noted_or_edited_is_spared() {
    let mut dungeon = three_levels("6");
    let all = json(&dungeon);
    let rooms: Vec<&Value> = list(&all, "places").iter().filter(is_room).collect();
    let lairs: Vec<&Value> =
        rooms.iter().copied().filter(|it| lives(it).count() > 0).take(12).collect();
    sack(&mut dungeon, &lairs);
    let spared: Vec<&Value> = rooms.iter().copied().take(60).step_by(3).collect();
    for (at, room) in spared.iter().map(|room| handle(room)).enumerate() {
        let actions = [
            format!("lock {room}"),
            format!("note {room}: mine"),
            format!("set {room} name: Mine"),
        ];
        play(&mut dungeon, &actions[at % 3]);
    }
    let theirs = |dungeon: &Dungeon| -> Vec<Value> {
        let all = json(dungeon);
        spared
            .iter()
            .map(|room| crate::support::find(&all, "places", &room["id"]).clone())
            .collect()
    };
    let before = theirs(&dungeon);
    for _ in 0..12 {
        play(&mut dungeon, "pass 14 apply");
    }
    for (now, before) in theirs(&dungeon).iter().zip(&before) {
        assert_eq!(now, before);
    }
}

#[test]
fn undo_takes_the_days_back_exactly() {
    let folder = tempfile::tempdir().unwrap();
    done(folder.path(), "new underworld d --seed 7 --levels 2");
    done(folder.path(), "do d record 1-1 2 3 4 5 6 cleared 1 2 3 4 5 6");
    let before = done(folder.path(), "export d --format json");
    assert!(done(folder.path(), "do d pass 21 --preview p.html").contains("--apply"));
    done(folder.path(), "do d pass 21 --apply");
    assert_ne!(done(folder.path(), "export d --format json"), before);
    done(folder.path(), "undo d");
    assert_eq!(done(folder.path(), "export d --format json"), before);
}

/// Plays a dungeon's log again in a file, and then takes all of it back.
fn assert_is_undone_exactly(start: &Dungeon, end: &Dungeon) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("d");
    start.save_new(&path).unwrap();
    let mut file = DungeonFile::open(&path).unwrap();
    let all = json(end);
    for entry in list(&all, "log") {
        file.act(text(entry, "action")).unwrap();
    }
    assert!(Dungeon::open(&path).unwrap() == *end);
    for _ in list(&all, "log") {
        file.undo().unwrap();
    }
    assert!(Dungeon::open(&path).unwrap() == *start);
}

/// Says whether any level has ended up empty, or all one side's.
fn is_spoilt_by_fifty_weeks(seed: u32) -> bool {
    let seed_text = seed.to_string();
    let options =
        Underworld::new(&seed_text).theme(THEMES[seed as usize % 6]).levels(2).size(36, 36);
    let mut dungeon = options.generate().unwrap();
    let start = dungeon.clone();
    let mut stream = Stream::new(&seed_text, "weeks");
    let mut pick = |count: usize| {
        format!("1d{count}").parse::<Dice>().unwrap().roll(&mut stream, 0).total() as usize - 1
    };
    for week in 0..50 {
        let all = json(&dungeon);
        let rooms: Vec<&Value> = list(&all, "places").iter().filter(is_room).collect();
        let first = pick(rooms.len());
        if week % 2 == 0 {
            sack(&mut dungeon, &rooms[first..rooms.len().min(first + 4)]);
        } else {
            play(&mut dungeon, &format!("put {}", handle(rooms[first])));
            for _ in 0..12 {
                let mut moves = dungeon.moves().unwrap();
                moves.retain(|action| !action.ends_with("build"));
                moves.extend(
                    ["flee", "fled", "hurt 1 3", "alarm", "alarm now", "errand done"]
                        .map(String::from),
                );
                // One that cannot be done changes nothing.
                drop(dungeon.act(&moves[pick(moves.len())]));
            }
            drop(dungeon.act("put outside"));
        }
        play(&mut dungeon, "pass 7 apply");
        assert!(dungeon.check().is_empty(), "seed {seed}, week {week}");
    }
    assert!(Dungeon::from_json(&dungeon.to_json()).unwrap() == dungeon);
    assert_is_undone_exactly(&start, &dungeon);
    let all = json(&dungeon);
    crate::plan_support::assert_is_true_to_itself(&dungeon, &seed_text);
    list(&all, "levels").iter().filter(|level| level["offshoot"] != true).any(|level| {
        let places =
            list(&all, "places").iter().filter(is_room).filter(|it| it["level"] == level["id"]);
        let mut sides: Vec<&Value> = places.flat_map(lives).map(|band| &band["faction"]).collect();
        sides.dedup();
        sides.len() < 2 && sides.first().is_none_or(|side| !side.is_null())
    })
}

proptest! {
    #![proptest_config(cases(1))]

    #[test]
    fn random_expeditions_and_fifty_weeks_keep_it_whole_and_peopled_and_can_be_undone(first in 0..1_000_000_u32) {
        let spoilt = (first..first + 6).filter(|seed| is_spoilt_by_fifty_weeks(*seed)).count();
        prop_assert_eq!(spoilt, 0);
    }
}

#[test]
fn what_is_struck_out_is_not_done_by_a_later_line() {
    let deed_of = |line: &str| {
        let (number, deed) = line.split_once(". ")?;
        Some((number.parse::<u32>().ok()?, deed.split(", because").next()?.to_owned()))
    };
    let mut struck = 0;
    for seed in 0..12 {
        let mut lair = Underworld::new(&seed.to_string()).rooms(20).generate().unwrap();
        let deeds: Vec<_> = play(&mut lair, "pass 14").lines().filter_map(deed_of).collect();
        for (number, deed) in &deeds {
            let after = play(&mut lair, &format!("pass 14 strike {number}"));
            let mut later = after.lines().filter_map(deed_of).filter(|(own, _)| own > number);
            assert!(later.all(|(_, own)| own != *deed), "seed {seed}: {deed}\n{after}");
            struck += 1;
        }
    }
    assert!(struck > 12);
}

#[test]
fn nobody_still_wants_a_room_cleared_once_the_party_has_cleared_it() {
    let is_an_errand = |link: &&Value| link["kind"] == "errand" && link["faction"].is_string();
    let (mut dungeon, errand) = (1..20)
        .find_map(|seed| {
            let dungeon = three_levels(&seed.to_string());
            let errand = list(&json(&dungeon), "links").iter().find(is_an_errand)?.clone();
            Some((dungeon, errand))
        })
        .unwrap();
    play(&mut dungeon, &format!("put @{}; slain; put outside", text(&errand, "to")));
    let bulletin = play(&mut dungeon, "pass 7 apply");
    assert!(bulletin.contains(" feast, and "), "{bulletin}");
    let all = json(&dungeon);
    assert!(list(&all, "links").iter().filter(is_an_errand).all(|it| it["to"] != errand["to"]));
}
