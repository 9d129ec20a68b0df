//! The library can do what the command line can.

use undercroft::{Crawl, Dungeon, Export, Pack};

use crate::support::{self, done, list, small};

#[test]
fn places_ways_and_the_key_agree_with_the_json() {
    let dungeon = small("1").generate().unwrap();
    let all = support::json(&dungeon);
    assert_eq!(dungeon.places().count(), list(&all, "places").len());
    for (way, json) in dungeon.ways().zip(list(&all, "ways")) {
        assert_eq!((way.id(), way.to()), (support::text(json, "id"), json["to"].as_str()));
        assert_eq!(way.is_secret(), json["secret"] == true);
    }
    let room = dungeon.place("2-3").unwrap();
    let json = support::find(&all, "places", &room.id().into());
    assert_eq!((room.level(), room.key()), (Some("2"), Some("3")));
    assert_eq!(room.outline().next().unwrap()[0], json["outline"][0][0][0].as_f64().unwrap());

    let key = dungeon.key().unwrap();
    assert_eq!(key.len(), dungeon.places().filter(|place| place.key().is_some()).count());
    let entry = key.iter().find(|entry| entry.place() == room.id()).unwrap();
    // A faction's use of a room hides what it was built for.
    assert!(
        entry.seen().starts_with(support::text(json, "description")) || json["post"].is_string()
    );
    assert!(entry.notes().any(|(label, _)| label == "Exits"));
}

#[test]
fn an_action_gives_both_tellings_and_its_rolls() {
    let mut crawl = Crawl::depthcrawl("1").generate().unwrap();
    let report = crawl.perform("deeper event=3 smell=2").unwrap();
    assert!(report.referee().starts_with("The party goes deeper"));
    assert_eq!(report.players(), support::told_players(&crawl));
    let event = report.rolls().iter().find(|roll| roll.name() == "event").unwrap();
    assert!(event.was_given() && event.total() == 3);
    assert!(report.warnings()[0].contains("smell=2 was not needed"));
    assert_eq!(crawl.party_place().key(), Some("2"));
    assert!(crawl.moves().unwrap().contains(&"back".into()));

    let report = crawl.bring_in(&Pack::built_in("night-floors").unwrap()).unwrap();
    assert!(report.referee().contains("laid over the others"));
}

#[test]
fn it_imports_and_exports_as_the_command_line_does() {
    let folder = tempfile::tempdir().unwrap();
    let map = "F\tF\tF\nF\tF\tF\nF\tF\tF\n";
    let (mut dungeon, _) = Dungeon::import(map.as_bytes(), "Cell", "1").unwrap();
    dungeon.import_level(map.as_bytes(), "Under it").unwrap();
    assert_eq!((dungeon.name(), dungeon.levels().count()), ("Cell", 2));

    dungeon.save_new(folder.path().join("d")).unwrap();
    let export = Export::new("svg").set("level", "2").set("style", "blueprint");
    let exported = dungeon.export(&export).unwrap();
    let theirs = done(folder.path(), "export d --format svg --level 2 --style blueprint");
    assert_eq!(exported.files().collect::<Vec<_>>(), [("level-2.svg", theirs.as_bytes())]);
    let book = dungeon.export(&Export::new("pdf")).unwrap();
    assert!(book.files().next().unwrap().1.starts_with(b"%PDF"));
    let error = dungeon.export(&Export::new("pdf").set("colour", "red")).unwrap_err();
    assert!(error.to_string().contains("colour"), "{error}");
}
