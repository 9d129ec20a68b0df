//! The book is looked at as its pages are before they are printed.

use std::collections::BTreeMap;

use super::Printing;
use super::binding::Binding;
use super::numbering::Anchors;
use super::page::PageMark;
use super::prose::in_the_key;
use super::setting::{Setter, strung};
use crate::dungeon::{Index, Model};
use crate::play::crawl::CrawlRules;
use crate::view::{CrawlKey, Key};
use crate::{Crawl, Style, Underworld};

const A4: Printing = Printing { size: [595.28, 841.89], style: Style::Ink };
const LETTER: Printing = Printing { size: [612.0, 792.0], ..A4 };

/// Pages 2 and 3 are the first whole one.
fn spread_of(position: usize) -> usize {
    position.div_ceil(2)
}

fn text_of(marks: &[PageMark]) -> String {
    let words = marks.iter().filter_map(|mark| match mark {
        PageMark::Words { words, .. } => Some(strung(words).0),
        _ => None,
    });
    words.collect()
}

/// Each entry is on a spread that has a piece of the map with its place in it.
fn assert_maps_are_beside_their_entries(book: &mut Binding, model: &Model) {
    let mut shown: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (position, page) in book.pages.iter().enumerate() {
        let pictures = page.marks.iter().filter_map(|mark| match mark {
            PageMark::Picture { area, .. } => Some(*area),
            _ => None,
        });
        for [left, top, width, height] in pictures {
            for mark in &page.marks {
                if let PageMark::Link { area: [x, y, ..], to } = mark
                    && (left..left + width).contains(x)
                    && (top..top + height).contains(y)
                {
                    shown.entry(to.clone()).or_default().push(spread_of(position));
                }
            }
        }
    }
    let anchors = Anchors::of(&mut book.pages);
    for place in model.places.iter().filter(|place| place.key.is_some() && place.is_room()) {
        let anchor = in_the_key(&place.id);
        let (position, _) = anchors.find(&anchor).unwrap();
        assert!(
            shown[&anchor].contains(&spread_of(position)),
            "{}: {}",
            model.name,
            place.handle()
        );
    }
}

#[test]
fn every_room_has_its_piece_of_the_map_on_its_spread() {
    for (theme, printing) in [("bone-abbey", A4), ("star-well", LETTER)] {
        let (model, _) = Underworld::new("book").theme(theme).levels(2).build(&|| ()).unwrap();
        let key = Key::new(&model).unwrap();
        let setter = Setter::new();
        let mut book = Binding::new(&setter, printing.size, "");
        printing.set_underworld(&mut book, &key, None, &mut |_| Ok(())).unwrap();
        assert_maps_are_beside_their_entries(&mut book, &model);
    }
    let mut crawl = Crawl::pointcrawl("book").rooms(40).generate().unwrap();
    crawl.act("unroll").unwrap();
    let model = crate::formats::json::read(&crawl.to_json()).unwrap();
    let rules = CrawlRules::of(&model).unwrap();
    let setter = Setter::new();
    let mut book = Binding::new(&setter, A4.size, "");
    A4.set_crawl(&mut book, &CrawlKey::new(&model, Some(&rules)));
    let text: String = book.pages.iter().map(|page| text_of(&page.marks)).collect();
    assert!(text.contains("Gobbos. HD") && !text.contains("Armour class:"));
    assert_maps_are_beside_their_entries(&mut book, &model);
}

#[test]
fn a_level_opens_facing_its_wanderers_and_each_link_gives_the_page_of_its_room() {
    let (model, _) = Underworld::new("pages").levels(2).build(&|| ()).unwrap();
    let key = Key::new(&model).unwrap();
    let setter = Setter::new();
    let mut book = Binding::new(&setter, A4.size, "");
    A4.set_underworld(&mut book, &key, None, &mut |_| Ok(())).unwrap();
    let anchors = Anchors::of(&mut book.pages);
    book.pages.iter_mut().for_each(|page| anchors.write_page_numbers(page, &setter));
    let text_on = |anchor: &str, later: usize| {
        text_of(&book.pages[anchors.find(anchor).unwrap().0 + later].marks)
    };
    for level in ["level 1", "level 2"] {
        assert_eq!(anchors.find(level).unwrap().0 % 2, 1);
        let facing = text_on(level, 1);
        assert!(facing.contains("Who is here") && facing.contains("Wandering creatures"));
    }
    assert_eq!(anchors.find("level 1").unwrap().0, 3);

    let whole: String = book.pages.iter().map(|page| text_of(&page.marks)).collect();
    let index = Index::new(&model);
    let from = anchors.find("index").unwrap().0;
    let in_the_index: String = book.pages[from..].iter().map(|page| text_of(&page.marks)).collect();
    for room in index.places_on(&model.levels[0]).iter().filter(|place| place.is_room()) {
        let page = anchors.find(&in_the_key(&room.id)).unwrap().0 + 1;
        assert!(whole.contains(&format!("{}p{page}", room.key.as_ref().unwrap())));
        assert!(in_the_index.contains(&format!("{}p{page}", room.handle())), "{}", room.handle());
    }
    let finds: Vec<_> = model.levels.iter().flat_map(|level| key.finds_on(level)).collect();
    assert!(!finds.is_empty() && anchors.find(&format!("handout {}", finds.len())).is_some());
}

#[test]
fn a_book_that_is_printed_in_parts_is_the_same_book() {
    let (model, _) = Underworld::new("parts").levels(3).size(24, 24).build(&|| ()).unwrap();
    let key = Key::new(&model).unwrap();
    let setter = Setter::new();
    let in_parts = A4.bind_in_parts(&setter, &model.name, |book, handover| {
        A4.set_underworld(book, &key, None, handover)
    });
    assert!(in_parts.unwrap().pdf().unwrap() == A4.underworld(&key, None).unwrap().pdf().unwrap());
}
