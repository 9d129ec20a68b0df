use std::collections::BTreeSet;

use pulldown_cmark::{Event, Parser, Tag};
use undercroft::{Pack, Style, Underworld};

use crate::support::{is_room, json, list, small, text};

const MARKUP: &str = "<script>alert(\"x\")</script> & 'it' ]]> [a](b) *Ёж*";

fn values<'a>(page: &'a str, opening: &str) -> Vec<&'a str> {
    page.split(opening).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn the_page_stands_alone_and_every_link_lands() {
    let dungeon = Underworld::new("page").levels(4).generate().unwrap();
    let page = dungeon.to_html(Style::Ink).unwrap();
    let page = page.split("<script").next().unwrap();
    let ids = values(page, " id=\"");
    let links = values(page, "href=\"");
    let known: BTreeSet<&str> = ids.iter().copied().collect();
    assert_eq!(known.len(), ids.len(), "an id is used twice");
    assert!(links.iter().all(
        |link| *link == "data:," || link.strip_prefix('#').is_some_and(|id| known.contains(id))
    ));
    assert!(!page.contains("src=") && !page.contains("@import"));
    let keyed =
        list(&json(&dungeon), "places").iter().filter(|place| place["key"].is_string()).count();
    let entries: Vec<&str> = ids.iter().filter_map(|id| id.strip_prefix("key-")).collect();
    assert_eq!(entries.len(), keyed);
    assert!(entries.iter().all(|number| {
        ["key", "map"].iter().all(|side| links.contains(&format!("#{side}-{number}").as_str()))
    }));
}

#[test]
fn a_map_numbers_every_room_and_its_legend_names_only_what_is_drawn() {
    let dungeon = small("legend").generate().unwrap();
    let svg = dungeon.map("1", Style::Ink).unwrap();
    let data = json(&dungeon);
    let map = roxmltree::Document::parse(&svg).unwrap();
    let words: BTreeSet<&str> = map
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect();
    let rooms: Vec<_> =
        list(&data, "places").iter().filter(is_room).filter(|room| room["level"] == "1").collect();
    assert!(rooms.iter().all(|room| words.contains(text(room, "key"))));
    for name in ["Altar", "Bed", "Chest", "Table", "Tomb", "Well", "Anvil"] {
        let is_drawn = rooms
            .iter()
            .flat_map(|room| list(room, "features"))
            .any(|feature| text(feature, "kind") == name.to_lowercase());
        let needs_telling = ["Altar", "Tomb"].contains(&name);
        assert_eq!(words.contains(name), is_drawn && needs_telling, "{name}");
    }
    assert!(
        words.contains("N")
            && words.contains("One square is ten feet")
            && svg.contains("data:font/woff2")
    );
}

#[test]
fn each_style_has_its_own_colours_and_the_same_words() {
    let dungeon = small("styles").name("\"#fff\" #1b1a19").generate().unwrap();
    let look = |style| {
        let svg = dungeon.map("1", style).unwrap();
        let map = roxmltree::Document::parse(&svg).unwrap();
        let paper = map
            .descendants()
            .find(|node| node.has_tag_name("rect"))
            .unwrap()
            .attribute("fill")
            .unwrap()
            .to_owned();
        (
            paper,
            map.descendants()
                .filter(|node| node.has_tag_name("text"))
                .filter_map(|node| node.text())
                .collect::<String>(),
        )
    };
    let [ink, blueprint, graph] = [Style::Ink, Style::Blueprint, Style::GraphPaper].map(look);
    assert_eq!([ink.0, blueprint.0, graph.0], ["#f7f3ea", "#2f7dc2", "#fdfdf9"]);
    assert!(ink.1 == blueprint.1 && ink.1 == graph.1 && ink.1.contains(dungeon.name()));
}

#[test]
fn text_stays_text() {
    let cell = MARKUP.replace('<', "\\<").replace('[', "\\[").replace('*', "\\*");
    let tables = [
        "Rooms: warren room",
        "Rooms: hidden room",
        "District: warren",
        "Level theme",
        "Entrance: stairs",
        "Rumour",
        "Concealment",
    ];
    let markdown = tables
        .map(|name| format!("## {name}\n| Name | Description |\n|-|-|\n| {cell} | {cell} |\n\n"))
        .concat();
    let pack = Pack::new("markup", [("markup.md".to_owned(), markdown)]).unwrap();
    let dungeon =
        small(MARKUP).name(&format!("{MARKUP}\u{1b}\n# 1.")).pack(pack).generate().unwrap();

    assert_eq!(dungeon.to_html(Style::Ink).unwrap().matches("<script").count(), 1);
    for svg in [dungeon.map("1", Style::Ink).unwrap(), dungeon.cross_section(Style::Ink).unwrap()] {
        let picture = roxmltree::Document::parse(&svg).unwrap();
        assert!(picture.descendants().any(|node| node.has_tag_name("text")
            && node.text().is_some_and(|text| text.starts_with(MARKUP))));
        assert!(picture.descendants().all(|node| !node.has_tag_name("script")));
    }
    let key = dungeon.to_markdown().unwrap();
    assert!(!Parser::new(&key).any(|event| matches!(
        event,
        Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. })
    )));
    let read: String = Parser::new(&key)
        .filter_map(
            |event| if let Event::Text(text) = event { Some(text.to_string()) } else { None },
        )
        .collect();
    assert!(read.starts_with(MARKUP) && read.matches(MARKUP).count() > 8);
}
