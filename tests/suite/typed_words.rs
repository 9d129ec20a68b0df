//! What a referee types into an entry: how it is read, and that all of it is kept.

use serde_json::{Value, json};
use undercroft::{Crawl, Dungeon, Underworld};

use crate::support::{self, cannot, done, find, is_room, list, play, run_words, text};

fn a_room() -> Dungeon {
    let mut dungeon = Underworld::new("1").levels(1).size(20, 20).blank().generate().unwrap();
    play(&mut dungeon, "draw 1 room 2,2 9,9");
    dungeon
}

fn room(dungeon: &Dungeon) -> Value {
    find(&support::json(dungeon), "places", &"1-1".into()).clone()
}

fn after(action: &str) -> Value {
    let mut dungeon = a_room();
    dungeon.act(action).unwrap_or_else(|error| panic!("{action}: {error}"));
    room(&dungeon)
}

/// Each band, with what it is doing if that was typed.
fn bands(typed: &str) -> String {
    let band = |band: &Value| {
        let doing = if band["is_doing_whole"] == true {
            format!(" [{}]", text(band, "doing"))
        } else {
            String::new()
        };
        format!("{} {}{doing}", band["count"], text(band, "name"))
    };
    list(&after(&format!("set 1-1 creatures: {typed}")), "creatures")
        .iter()
        .map(band)
        .collect::<Vec<_>>()
        .join(" + ")
}

#[test]
fn creatures_are_read_as_they_were_meant() {
    for (typed, meant) in [
        ("3 orcs, asleep by the fire", "3 orcs [asleep by the fire]"),
        ("3 orcs asleep by the fire", "3 orcs [asleep by the fire]"),
        ("3 orcs (asleep), 1 ogre", "3 orcs [asleep] + 1 ogres"),
        ("three orcs", "3 orcs"),
        ("Twenty-five Goblins and an ogre", "25 goblins + 1 ogres"),
        ("a dozen rats, a pair of trolls; half a dozen mummies", "12 rats + 2 trolls + 6 mummies"),
        (
            "8 orcs, 2 of them drunk, and one ogre, snoring",
            "8 orcs [2 of them drunk] + 1 ogres [snoring]",
        ),
        (
            "3 orcs, eating and drinking, a knife on the table",
            "3 orcs [eating and drinking, a knife on the table]",
        ),
        ("3 orcs, 10 feet up a ladder", "3 orcs [10 feet up a ladder]"),
        ("orcs x3\n- goblins (4)\n2x giant rat", "3 orcs + 4 goblins + 2 giant rats"),
        ("ogre, Grak the Foul", "1 ogres + 1 Grak the Foul"),
        ("2 goblin archers, 1 ogre mage", "2 goblin archers + 1 ogre mage"),
        ("1 salt and pepper ghost", "1 salt and pepper ghost"),
        ("2 hydra of 6-8 heads", "2 hydra of 6-8 heads"),
        ("1,000 orcs", "1000 orcs"),
        ("none", ""),
    ] {
        assert_eq!(bands(typed), meant, "{typed}");
    }
    let own = after("set 1-1 creatures: 2 mudlarks, digging. HD 2, AC 7; hp 9, 4");
    let band = &own["creatures"][0];
    assert_eq!(
        [&band["doing"], &band["stats"], &band["hit_points"]],
        [&json!("digging"), &json!("HD 2, AC 7"), &json!([9, 4])]
    );
}

#[test]
fn a_range_of_creatures_is_rolled() {
    let mut dungeon = a_room();
    let mut counts = std::collections::BTreeSet::new();
    for typed in ["2-8 goblins", "2–8 goblins", "2 to 8 goblins", "2d4 goblins"].repeat(20) {
        play(&mut dungeon, &format!("set 1-1 creatures: {typed}"));
        let band = &room(&dungeon)["creatures"][0];
        assert_eq!(band["count"], list(band, "hit_points").len());
        counts.insert(band["count"].as_u64().unwrap());
    }
    assert_eq!(counts, (2..=8).collect());
}

#[test]
fn treasure_is_read_as_it_was_meant() {
    let torc = json!([{ "name": "Silver torc", "value": 1500 }]);
    for (field, typed, meant) in [
        ("silver", "1,500 sp", json!(1500)),
        ("gold", "1 500 gold pieces.", json!(1500)),
        ("gems", "100, 50, 50", json!([100, 50, 50])),
        ("gems", "2 x 1,000 gp and 10", json!([1000, 1000, 10])),
        ("gems", "3 gems of 50 gp", json!([50, 50, 50])),
        ("jewellery", "Silver torc (1,500 gp)", torc.clone()),
        ("jewellery", "Silver torc: 1500", torc.clone()),
        ("jewellery", "Silver torc, worth 1500gp.", torc.clone()),
        ("jewellery", "- Silver torc - 1500 gp", torc),
        (
            "jewellery",
            "Crown of 7 stars (9 gp). Pin (2 gp).",
            json!([{ "name": "Crown of 7 stars", "value": 9 }, { "name": "Pin", "value": 2 }]),
        ),
        (
            "magic",
            "Red draught (a potion): heals.",
            json!([{ "kind": "potion", "name": "Red draught", "power": "heals" }]),
        ),
    ] {
        assert_eq!(
            after(&format!("set 1-1 {field}: {typed}"))["treasure"][field],
            meant,
            "{typed}"
        );
    }
}

#[test]
fn what_is_unclear_is_asked_about() {
    let mut dungeon = a_room();
    for (typed, question) in [
        ("silver: 100 gp", "which is it?"),
        ("gold: 100 sp", "which is it?"),
        ("gold: 30 pp", "only silver and gold"),
        ("gold: 100 20", "not an amount"),
        ("gems: 3 gems", "each of the 3 gems"),
        ("gems: 3 gems worth 150 gp", "each of the 3 gems"),
        ("gems: 50,100", "or several"),
        ("gems: ruby (500 gp)", "not what a gem is worth"),
        ("jewellery: Torc 500", "worth?"),
        ("jewellery: Torc (500 sp)", "worth in gold?"),
        ("creatures: orcs", "how many orcs?"),
        ("creatures: a few goblins", "how many goblins?"),
        ("creatures: 3 orcs and goblins", "how many goblins?"),
        ("creatures: 3 orcs, asleep, 2 snarks", "more creatures, or part of"),
        ("creatures: 12", "what kind"),
        ("doing: asleep", "who is"),
    ] {
        cannot(&mut dungeon, &format!("set 1-1 {typed}"), question);
    }
    assert!(play(&mut dungeon, "set 1-1 jewellery: Torc").contains("No worth is given"));
    assert!(
        play(&mut dungeon, "set 1-1 creatures: 2 snarks")
            .contains("The bestiary has no \"snarks\"")
    );
}

#[test]
fn whatever_the_key_prints_can_be_typed_back() {
    type_the_key_back("off");
    type_the_key_back("on");
}

/// Each room's lines are typed into the room as it is; and, where no plan hangs on its contents,
/// into a copy of it that has been emptied.
fn type_the_key_back(plan: &str) {
    let whole =
        Underworld::new("typed").levels(8).size(30, 30).set("plan", plan).generate().unwrap();
    let mut all = support::json(&whole);
    let stocked: Vec<Value> = list(&all, "places").iter().filter(is_room).cloned().collect();
    for place in all["places"].as_array_mut().unwrap().iter_mut().filter(|place| is_room(&&**place))
    {
        place["creatures"] = json!([]);
        place["treasure"] = Value::Null;
    }
    let lines = |dungeon: &Dungeon| {
        let key = dungeon
            .to_markdown()
            .unwrap()
            .replace("**", "")
            .replace('\\', "")
            .replace(" (deadly for this depth)", "");
        let mut level = "";
        let mut entries: Vec<(String, Vec<(String, String)>)> = Vec::new();
        for line in key.lines() {
            level = line
                .strip_prefix("## Level ")
                .and_then(|rest| rest.split(':').next())
                .unwrap_or(level);
            if let Some((number, _)) =
                line.strip_prefix("#### ").and_then(|rest| rest.split_once('.'))
            {
                entries.push((format!("{level}-{number}"), Vec::new()));
            } else if let Some((label, words)) =
                line.strip_prefix("- *").and_then(|rest| rest.split_once(":* "))
            {
                entries.last_mut().unwrap().1.push((label.into(), words.into()));
            }
        }
        entries.retain(|(name, _)| stocked.iter().any(|room| room["id"] == *name));
        entries
    };
    let printed = lines(&whole);
    assert!(printed.len() > 150);
    let emptied = (plan == "off").then(|| Dungeon::from_json(&all.to_string()).unwrap());
    for mut dungeon in emptied.into_iter().chain([whole]) {
        for (name, notes) in &printed {
            let fields = [
                ("Creatures", "creatures"),
                ("Jewels", "jewellery"),
                ("Magic", "magic"),
                ("Treasure", "gold"),
                ("Prize", "gold"),
                ("Cache", "cache"),
            ];
            for (label, field) in fields {
                let words: Vec<&str> = notes
                    .iter()
                    .filter(|note| note.0 == label)
                    .map(|note| note.1.as_str())
                    .collect();
                if !words.is_empty() {
                    let action = format!("set {name} {field}: {}", words.join("\n"));
                    dungeon.act(&action).unwrap_or_else(|error| panic!("{action}: {error}"));
                }
            }
        }
        lines(&dungeon)
            .iter()
            .zip(&printed)
            .for_each(|(typed, printed)| assert_eq!(typed, printed));
    }
}

#[test]
fn how_a_hoard_is_kept_outlasts_its_coins() {
    let mut dungeon = a_room();
    play(
        &mut dungeon,
        "set 1-1 silver: 100; set 1-1 cache: Under a flag.; set 1-1 container: in a boot; set 1-1 silver:",
    );
    assert!(
        room(&dungeon)["treasure"].is_null()
            && dungeon.to_markdown().unwrap().contains("Under a flag. It is empty.")
    );
    play(&mut dungeon, "set 1-1 gold: 10");
    let hoard = &room(&dungeon)["treasure"];
    assert_eq!([&hoard["concealment"], &hoard["container"]], ["Under a flag.", "in a boot"]);
}

#[test]
fn a_band_keeps_what_is_not_retyped_and_its_doing_can_be_changed() {
    let mut dungeon = a_room();
    play(
        &mut dungeon,
        "set 1-1 creatures: 8 orcs, 1 ogre; set 1-1 doing: ogre: carving\norcs: all asleep",
    );
    let before = room(&dungeon)["creatures"].clone();
    play(&mut dungeon, "set 1-1 creatures: 9 orcs, 1 ogre");
    let after = room(&dungeon)["creatures"].clone();
    assert_eq!(
        (&list(&after[0], "hit_points")[..8], &after[1]),
        (list(&before[0], "hit_points"), &before[1])
    );
    assert!(dungeon.to_markdown().unwrap().contains("**9 orcs**, all asleep."));
    play(&mut dungeon, "set 1-1 doing:");
    assert!(room(&dungeon)["creatures"][1]["doing"].is_null());
}

#[test]
fn lines_and_paragraphs_are_kept_in_every_form_of_the_key() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    a_room().save_new(at.join("d")).unwrap();
    for start in ["set 1-1 description:", "note 1-1:"] {
        assert_eq!(
            run_words(at, &["do", "d", start, "First  part.\r\n\r\n\r\n- bell\n- book "]).code,
            0
        );
    }
    let kept = room(&Dungeon::open(at.join("d")).unwrap());
    assert_eq!([&kept["description"], &kept["notes"][0]], ["First part.\n\n- bell\n- book"; 2]);
    for (command, wanted) in [
        ("show d 1-1", "First part.\n\n   - bell\n   - book"),
        ("export d --format html", "First part.<br>\n<br>\n- bell<br>\n- book"),
        ("export d --format markdown", "First part.\n\n\\- bell  \n\\- book"),
        ("export d --format markdown", "- *Note:* First part.\n\n  \\- bell  \n  \\- book"),
        ("export d --format csv", "First part.\n\n'- bell\n'- book"),
    ] {
        let said = done(at, command);
        assert!(said.contains(wanted), "{command}: {said}");
    }
}

#[test]
fn a_boss_keeps_the_title_through_a_new_name_and_is_missed_when_gone() {
    let mut dungeon = Crawl::pointcrawl("1").rooms(6).generate().unwrap();
    play(&mut dungeon, "unroll");
    let bosses = |dungeon: &Dungeon| {
        let all = support::json(dungeon);
        let lairs = list(&all, "places").iter().filter(|place| place["boss"].is_string());
        lairs
            .map(|lair| format!("{} {}", text(lair, "key"), text(lair, "boss")))
            .collect::<Vec<_>>()
    };
    let lair = bosses(&dungeon)[0].split(' ').next().unwrap().to_owned();
    assert!(
        play(&mut dungeon, &format!("set {lair} creatures: 1 Queen Mab"))
            .contains("The boss is now Queen Mab")
    );
    assert_eq!(bosses(&dungeon), [format!("{lair} Queen Mab")]);
    for removal in [format!("set {lair} creatures:"), format!("remove {lair}")] {
        assert!(play(&mut dungeon.clone(), &removal).contains("has no boss now"), "{removal}");
    }
    play(&mut dungeon, "set 1 creatures: 2 guards, 1 Oberon (the boss)");
    assert_eq!(bosses(&dungeon), ["1 Oberon"]);
}
