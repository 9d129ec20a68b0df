//! Other games' rules: in the key, in play, and when a dungeon's game is changed.

use std::fs;

use undercroft::{Dungeon, Pack, Underworld};

use crate::support::{done, exported, json, list, play, refused, rolls};

const THEMES: [&str; 6] =
    ["underworld", "drowned-mine", "bone-abbey", "star-well", "buried-garden", "dread-ministry"];

fn in_game(rules: &str, options: Underworld) -> Dungeon {
    options.pack(Pack::built_in(rules).unwrap()).generate().unwrap()
}

fn level(seed: &str) -> Underworld {
    Underworld::new(seed).levels(2).size(34, 34)
}

#[test]
fn a_key_has_its_own_games_terms_and_no_others() {
    let cases: [(&str, &str, &[&str]); 3] = [
        ("1981", "THAC0", &["save against", "saves against", "move 120"]),
        ("cairn", " WIL", &["save against", "saves against", "to hit", "hit di", "HD ", "AC "]),
        (
            "5e",
            " XP)",
            &[
                "save against poison or",
                "saves against spells",
                "save against breath",
                "hit dice",
                "HD ",
                "armour class",
            ],
        ),
    ];
    for (rules, own, foreign) in cases {
        for theme in THEMES {
            let key = exported(&in_game(rules, level(theme).theme(theme)), "markdown");
            assert!(key.contains(own), "{rules}, {theme}");
            for words in foreign.iter().chain(&["{"]) {
                let line = key.lines().find(|line| line.contains(words));
                assert_eq!(line, None, "{rules}, {theme}: {words}");
            }
        }
    }
}

#[test]
fn a_fifth_edition_lair_is_within_the_high_budget_unless_it_is_deadly() {
    const HIGH: [u64; 6] = [100, 200, 400, 500, 1_100, 1_400];
    let mut lairs = 0;
    for (at, theme) in THEMES.into_iter().enumerate() {
        let (party, first_level) = (3 + at as u64 % 3, 1 + at % 4);
        let options = level(theme).theme(theme).set("party", &party.to_string());
        let dungeon = in_game("5e", options.set("party-level", &first_level.to_string()));
        let all = json(&dungeon);
        for entry in dungeon.key().unwrap() {
            let place = crate::support::find(&all, "places", &entry.place().into());
            let bands = list(place, "creatures");
            if bands.is_empty() || bands.iter().any(|band| band["deadly"] == true) {
                continue;
            }
            let (_, line) = entry.notes().find(|(_, note)| note.contains(" XP)")).unwrap();
            let notes: String = entry.notes().map(|(_, note)| note).collect();
            let each = notes.split(" XP)").map(|before| before.rsplit('(').next().unwrap());
            let worth: u64 = each
                .zip(bands)
                .map(|(xp, band)| {
                    xp.replace(',', "").parse::<u64>().unwrap() * band["count"].as_u64().unwrap()
                })
                .sum();
            let depth =
                crate::support::find(&all, "levels", &place["level"])["depth"].as_u64().unwrap();
            assert!(worth <= HIGH[first_level + depth as usize - 2] * party, "{theme}: {line}");
            lairs += 1;
        }
    }
    assert!(lairs > 100, "{lairs}");
}

#[test]
fn a_change_of_game_spares_the_referees_words_and_can_be_changed_back() {
    let mut dungeon = level("7").generate().unwrap();
    play(&mut dungeon, "note 1-3: They save against poison at -2 to hit for two turns");
    let rooms = |dungeon: &Dungeon| -> Vec<String> {
        let entries = dungeon.key().unwrap();
        let closer = |entry: &undercroft::KeyEntry| {
            let notes = entry.notes().filter(|(label, _)| !["Creatures", "Named"].contains(label));
            notes.fold(entry.seen().to_owned(), |all, (_, note)| all + note)
        };
        entries.iter().map(closer).collect()
    };
    let before = rooms(&dungeon);
    for rules in ["5e", "cairn", "1981"] {
        play(&mut dungeon, &format!("rules {rules}"));
        let key = exported(&dungeon, "markdown");
        assert_eq!(key.matches("save against").count(), 1, "{rules}");
        assert!(key.contains("They save against poison at -2 to hit for two turns"));
    }
    play(&mut dungeon, "rules 1974");
    for (now, before) in rooms(&dungeon).iter().zip(&before) {
        assert_eq!(now, before);
    }
}

#[test]
fn play_is_by_the_games_own_figures() {
    let sample = || Underworld::new("1").levels(1).sample().set("plan", "off");
    let after = |rules: &str, actions: &str| {
        let mut dungeon = in_game(rules, sample());
        play(&mut dungeon, &format!("go A{}", " wanderer=6".repeat(9)));
        (play(&mut dungeon, actions), dungeon)
    };
    let quiet = format!("wait 6{}", " wanderer=6".repeat(6));
    assert_eq!(rolls(&after("5e", &quiet).1, "wanderer"), vec![("1d20".into(), 6); 6]);
    assert_eq!(rolls(&after("1981", &quiet).1, "wanderer"), vec![("1d6".into(), 6); 3]);
    assert!(after("cairn", "wait 1 wanderer=4").0.contains("A loss"));
}

#[test]
fn a_referee_can_write_a_game_of_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "## Rules\n\n| Part | Words |\n|-|-|\n| title | Pebbles |\n\
        | stat line | Grit {grit}; {special} |\n\n## By hit dice\n\n| Hit dice | Grit |\n|-|-|\n\
        | 0-1 | low |\n| 2+ | high |\n\n## Terms\n\n| Ours | Theirs |\n|-|-|\n\
        | save against spells | draw a white pebble |\n";
    fs::write(folder.path().join("pebbles.md"), rules).unwrap();
    done(folder.path(), "new underworld d --seed 1 --levels 2 --rules pebbles.md");
    let key = done(folder.path(), "export d --format markdown");
    assert!(key.contains("Grit low") && key.contains("draw a white pebble"));
    assert!(!key.contains("save against spells") && !key.contains("HD "));
    refused(folder.path(), "new underworld e --rules 4e", "4e");
}

#[test]
fn a_change_of_game_leaves_a_typed_description_as_it_was_typed() {
    let typed = "A needle waits here: save against poison or die.";
    let mut dungeon = level("typed").generate().unwrap();
    let all = json(&dungeon);
    let is_plain = |room: &&serde_json::Value| room["kind"] == "room" && room["post"].is_null();
    let room = list(&all, "places").iter().find(is_plain).unwrap()["id"].as_str().unwrap();
    play(&mut dungeon, &format!("set @{room} description: {typed}"));
    play(&mut dungeon, "rules 5e");
    assert!(exported(&dungeon, "markdown").contains(typed));
}
