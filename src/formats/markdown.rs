//! The key as Markdown.

use crate::error::Result;
use crate::view::{CrawlKey, Entry, Key, LevelKey, Line, PartyMap, Recap, Section, Span};

/// Keeps text from being taken for the markup of one kind of Markdown.
type Escaper = fn(&str) -> String;

pub fn write(key: &Key, level: Option<&str>) -> Result<String> {
    let model = key.index.model;
    let levels = key.levels(level)?;
    let mut blocks = vec![format!("# {}", escaped(&model.name)), escaped(&key.colophon())];
    // A planned level speaks of the dungeon's history, and of its rumours by their numbers.
    if level.is_none() || model.story.is_some() {
        blocks.push(escaped(&model.history));
        blocks.extend(sections(&key.opening(), "##", line));
        blocks.extend(list("## Ways in", key.entrances().iter().map(line)));
        blocks.extend(numbered("## Rumours", key.rumours().iter().map(line)));
    }
    blocks.extend(levels.iter().flat_map(level_blocks));
    blocks.extend(list("## Bestiary", bestiary(key, &levels, escaped)));
    blocks.retain(|block| !block.is_empty());
    Ok(blocks.join("\n\n") + "\n")
}

pub fn write_crawl(key: &CrawlKey) -> String {
    let model = key.index.model;
    let mut blocks = vec![format!("# {}", escaped(&model.name))];
    blocks.extend([&key.colophon(), &model.history, &key.standing()].map(|words| escaped(words)));
    blocks.push("## Key".into());
    blocks.extend(key.entries().iter().flat_map(entry_blocks));
    blocks.extend(list("## What has happened", key.story().iter().map(line)));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

pub fn write_recap(recap: &Recap) -> String {
    let items =
        |items: &[String]| items.iter().map(|item| escaped(item)).collect::<Vec<_>>().into_iter();
    let mut blocks = vec![format!("# {}", escaped(&recap.title))];
    let aloud: Vec<String> = items(&recap.last_time).map(|words| format!("> {words}")).collect();
    blocks.extend((!aloud.is_empty()).then(|| aloud.join("\n>\n")));
    blocks.push(escaped(&recap.summary));
    blocks.extend((!recap.route.is_empty()).then(|| {
        format!("## The route\n\n{}", items(&recap.route).collect::<Vec<_>>().join(" → "))
    }));
    blocks.extend(list("## Meetings", items(&recap.meetings)));
    blocks.extend(list("## Treasure", items(&recap.treasure)));
    blocks.extend(list("## Learned and agreed", items(&recap.learned)));
    blocks.extend((!recap.undone.is_empty()).then(|| "## Open threads".into()));
    for (heading, lines) in &recap.undone {
        blocks.extend(list(&format!("### {heading}"), items(lines)));
    }
    blocks.join("\n\n") + "\n"
}

/// The rooms on each sheet, by the party's own numbers.
pub fn write_party_map(map: &PartyMap) -> String {
    let sheets = map.sheets.iter().filter_map(|sheet| {
        let rooms = sheet
            .rooms
            .iter()
            .map(|room| format!("**{}.** {}", room.number, prose(room.description, escaped)));
        list(&format!("## Sheet {}: {}", sheet.number, escaped(sheet.title)), rooms)
    });
    [format!("# {}", escaped(map.name))].into_iter().chain(sheets).collect::<Vec<_>>().join("\n\n")
        + "\n"
}

fn level_blocks(level: &LevelKey) -> Vec<String> {
    let mut blocks =
        vec![format!("## {}", escaped(&level.title)), prose(&level.level.description, escaped)];
    blocks.extend(sections(&level.opening, "###", line));
    blocks.extend(list("### Ways up and down", level.ways.iter().map(line)));
    let mut district = None;
    for entry in &level.entries {
        if district.replace(entry.district) != Some(entry.district) {
            blocks.push(format!("### {}", escaped(entry.district)));
        }
        blocks.extend(entry_blocks(entry));
    }
    blocks.extend(wanderers_and_totals(level, "###", escaped));
    blocks
}

/// `rank` is the marks of their headings.
pub(super) fn sections(all: &[Section], rank: &str, line: impl Fn(&Line) -> String) -> Vec<String> {
    let section =
        |it: &Section| list(&format!("{rank} {}", it.heading), it.lines.iter().map(&line));
    all.iter().filter_map(section).collect()
}

/// `rank` is the marks of their headings.
pub(super) fn wanderers_and_totals(level: &LevelKey, rank: &str, escaped: Escaper) -> Vec<String> {
    let mut blocks = vec![format!("{rank} Wandering creatures"), level.wandering_rule()];
    for list in &level.wanderers {
        let rows = list.creatures.iter().map(|creature| {
            format!(
                "| {} | {} | {} |\n",
                creature.roll,
                escaped(&creature.described()),
                creature.number
            )
        });
        blocks.push(format!("**{}**", list.heading()));
        blocks.push(format!(
            "| {} | Creature | Number |\n|---|---|---|\n{}",
            list.die,
            rows.collect::<String>().trim_end()
        ));
        blocks.extend(list.numbers.iter().map(|rule| escaped(rule)));
    }
    blocks.extend(list(
        &format!("{rank} Totals"),
        level.totals.rows().into_iter().map(|(label, text)| format!("**{label}:** {text}")),
    ));
    blocks
}

pub(super) fn bestiary(
    key: &Key,
    levels: &[LevelKey],
    escaped: Escaper,
) -> impl Iterator<Item = String> {
    key.bestiary(levels)
        .into_iter()
        .map(move |(name, stats)| format!("**{}**: {}", escaped(&name), escaped(&stats)))
}

fn entry_blocks(entry: &Entry) -> [String; 3] {
    let size = if entry.size.is_empty() { String::new() } else { format!(" ({})", entry.size) };
    let notes: Vec<String> = entry
        .notes
        .iter()
        .map(|note| bullet(&format!("*{}:* {}", note.kind.label(), line(&note.text))))
        .collect();
    [
        format!("#### {}. {}{size}", escaped(entry.key), escaped(&entry.name)),
        line(&entry.glance),
        notes.join("\n"),
    ]
}

/// An item of a list, whose further lines and paragraphs stay inside it.
pub(super) fn bullet(item: &str) -> String {
    format!("- {}", textwrap::indent(item, "  ").trim_start())
}

/// Text whose lines and paragraphs are kept, and are otherwise no markup.
pub(super) fn prose(text: &str, escaped: Escaper) -> String {
    // Two spaces end a line.
    let paragraph = |lines: &str| lines.split('\n').map(escaped).collect::<Vec<_>>().join("  \n");
    text.split("\n\n").map(paragraph).collect::<Vec<_>>().join("\n\n")
}

/// A heading and its list; nothing, if the list is empty.
pub(super) fn list(heading: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: String = items.map(|item| format!("\n{}", bullet(&item))).collect();
    (!items.is_empty()).then(|| format!("{heading}\n{items}"))
}

/// As [`list`], for items that are referred to by number.
pub(super) fn numbered(heading: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let item = |(number, item): (u32, String)| {
        format!("\n{number}. {}", textwrap::indent(&item, "    ").trim_start())
    };
    let items: String = (1..).zip(items).map(item).collect();
    (!items.is_empty()).then(|| format!("{heading}\n{items}"))
}

fn line(line: &Line) -> String {
    linked_line(line, escaped, |_, _| None)
}

/// `link` is given the words and the id of each place that is named.
pub(super) fn linked_line(
    line: &Line,
    escaped: Escaper,
    link: impl Fn(&str, &str) -> Option<String>,
) -> String {
    let span = |span: &Span| match span {
        Span::Strong(text) => format!("**{}**", escaped(text.trim())),
        Span::Lead(text) => format!("*{}*", escaped(text.trim())),
        Span::Link(text, id) => link(text, id).unwrap_or_else(|| escaped(text)),
        Span::Plain(text) | Span::Aside(text) => prose(text, escaped),
    };
    line.0.iter().map(span).collect()
}

/// Text that no reader of Markdown will take for markup, a list or a new line.
pub(super) fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for (at, letter) in text.char_indices() {
        let opens_a_list = || {
            let before = text[..at].trim_start();
            if before.is_empty() {
                "-+=".contains(letter)
            } else {
                ".)".contains(letter) && before.bytes().all(|byte| byte.is_ascii_digit())
            }
        };
        if "\\`*_[]<>#|~&$".contains(letter) || opens_a_list() {
            safe.push('\\');
        }
        safe.push(if letter.is_control() { ' ' } else { letter });
    }
    safe
}
