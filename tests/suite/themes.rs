//! Themes, the four lines of a concept, and the plain choices.

use std::collections::BTreeSet;

use serde_json::Value;
use undercroft::{Pack, Underworld};

use crate::plan_support::{assert_is_true_to_itself, assert_keeps_its_promises, key_of};
use crate::support::{self, done, is_room, list, refused, small, text};

pub const THEMES: [&str; 6] =
    ["underworld", "drowned-mine", "bone-abbey", "star-well", "buried-garden", "dread-ministry"];
const HOUSEHOLD: &str = "The Old Household";

fn made(recipe: Underworld) -> Value {
    support::json(&recipe.generate().unwrap())
}

fn rooms(all: &Value) -> impl Iterator<Item = &Value> {
    list(all, "places").iter().filter(is_room)
}

#[test]
fn the_list_has_six_themes_in_three_tones_or_more() {
    let folder = tempfile::tempdir().unwrap();
    let listed: Vec<Value> = serde_json::from_str(&done(folder.path(), "themes --json")).unwrap();
    assert_eq!(listed.iter().map(|it| text(it, "name")).collect::<Vec<_>>(), THEMES);
    assert!(listed.iter().map(|it| text(it, "tone")).collect::<BTreeSet<_>>().len() >= 3);
    refused(folder.path(), "new underworld d --theme moon", "there is no theme \"moon\"");
}

#[test]
fn each_theme_keeps_the_plans_promises_in_rooms_of_its_own() {
    let names = THEMES.map(|theme| {
        let dungeon = Underworld::new("voice").levels(3).theme(theme).generate().unwrap();
        let all = support::json(&dungeon);
        assert_is_true_to_itself(&dungeon, theme);
        assert_keeps_its_promises(&all, theme);
        rooms(&all).map(|room| text(room, "name").to_owned()).collect::<BTreeSet<_>>()
    });
    for (one, other) in (0..6).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let shared = names[one].intersection(&names[other]).count();
        assert!(shared * 4 <= names[one].len(), "{} and {}", THEMES[one], THEMES[other]);
    }
}

#[test]
fn the_dice_choose_a_theme_unless_the_referee_has_brought_their_own() {
    let title = |recipe: Underworld| text(&made(recipe.levels(1))["concept"], "theme").to_owned();
    let seeds = || (0..12).map(|seed| small(&seed.to_string()));
    assert!(seeds().map(title).collect::<BTreeSet<_>>().len() >= 4);
    let own =
        Pack::new("own", [("own.md".into(), "## Container\n\n1. in a hat\n2. in a boot\n".into())]);
    let own = own.unwrap();
    for recipe in seeds().take(4) {
        assert_eq!(title(recipe.clone().pack(own.clone())), HOUSEHOLD);
        assert_eq!(title(recipe.clone().sample()), HOUSEHOLD);
        assert_eq!(list(&made(recipe.set("house", "off")), "packs").len(), 1);
    }
}

#[test]
fn a_copy_of_a_theme_can_be_changed_and_used() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.md");
    done(folder.path(), "table export drowned-mine -o mine.md");
    let copy = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, copy.replace("| The Drowned Mine |", "| The Damp Mine |")).unwrap();
    done(folder.path(), "new underworld d --rooms 8 --seed 1 --theme mine.md");
    let all: Value = serde_json::from_str(&done(folder.path(), "export d --format json")).unwrap();
    assert_eq!(all["concept"]["theme"], "The Damp Mine");
    assert!(all["levels"][0]["plan"]["plot"].is_object());
}

#[test]
fn a_line_that_the_referee_writes_is_used_all_through_the_key() {
    let recipe = small("lines").theme("drowned-mine");
    let rolled = made(recipe.clone());
    let old_name = text(&rolled["concept"], "builder").split(',').next().unwrap();
    let written = recipe.set("builder", "Aunt Maud, who dug it by hand").set("ruler", "Old Soak");
    let dungeon = written.generate().unwrap();
    let all = support::json(&dungeon);
    assert_eq!(all["concept"]["builder"], "Aunt Maud, who dug it by hand");
    assert_eq!(all["story"]["power"], "Old Soak");
    assert_eq!(all["concept"]["ruin"], rolled["concept"]["ruin"]);
    assert!(text(&all, "history").contains("Aunt Maud"));
    assert!(!key_of(&dungeon).contains(old_name));
}

#[test]
fn the_plain_choices_set_caves_tricks_and_danger() {
    let with = |key: &str, value: &str| made(Underworld::new("plain").levels(2).set(key, value));
    let caves = |amount| rooms(&with("caves", amount)).filter(|it| it["kind"] == "cavern").count();
    assert_eq!(caves("none"), 0);
    assert!(caves("many") > caves("some"));
    let tricks = |amount| list(&with("tricks", amount), "tricks").len();
    assert_eq!(tricks("none"), 0);
    assert!(tricks("few") < tricks("many"));
    let creatures = |danger| -> u64 {
        let all = with("danger", danger);
        rooms(&all)
            .flat_map(|it| list(it, "creatures"))
            .map(|it| it["count"].as_u64().unwrap())
            .sum()
    };
    assert!(creatures("low") * 3 < creatures("high") * 2);
    let error = small("1").set("caves", "lots").generate().err().unwrap().to_string();
    assert!(error.contains("caves"), "{error}");
}
