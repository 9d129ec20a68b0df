//! The key as plain text, for a terminal.

use crate::view::{Entry, LevelKey, Section};

const WIDTH: usize = 100;

/// Wrapped, with `first` before the first line and as many spaces before the rest.
/// Control codes but line breaks are dropped.
pub fn wrapped(first: &str, text: &str) -> String {
    let printable =
        |text: &str| text.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    let indent = " ".repeat(first.chars().count());
    let first = first.replace(char::is_control, " ");
    let options = textwrap::Options::new(WIDTH)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(&first)
        .subsequent_indent(&indent);
    textwrap::wrap(&printable(text), options)
        .iter()
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}

pub fn entry(entry: &Entry) -> String {
    let size = if entry.size.is_empty() { String::new() } else { format!(" ({})", entry.size) };
    let number = if entry.key.is_empty() { String::new() } else { format!("{}. ", entry.key) };
    let mut text = wrapped("", format!("{number}{}{size}", entry.name).trim_end());
    if !entry.glance.0.is_empty() {
        text += &wrapped("   ", &entry.glance.to_string());
    }
    let mut last = "";
    for note in &entry.notes {
        let label = if std::mem::replace(&mut last, note.kind.label()) == note.kind.label() {
            String::new()
        } else {
            format!("{}:", note.kind.label())
        };
        text += &wrapped(&format!("   {label:<11}"), &note.text.to_string());
    }
    text
}

pub fn sections(sections: &[Section]) -> String {
    let section = |section: &Section| {
        let lines = section.lines.iter().map(|line| wrapped(" - ", &line.to_string()));
        format!("{}\n{}\n", section.heading, lines.collect::<String>())
    };
    sections.iter().map(section).collect()
}

pub fn level(level: &LevelKey) -> String {
    let mut text = sections(&level.opening);
    text.extend(level.entries.iter().map(entry));
    text += &format!("\nWandering creatures\n{}", wrapped("   ", &level.wandering_rule()));
    for list in &level.wanderers {
        text += &format!("   {}, {}\n", list.heading(), list.die);
        text.extend(
            list.creatures.iter().map(|creature| {
                wrapped(&format!("   {:>6}  ", creature.roll), &creature.counted())
            }),
        );
        text.extend(list.numbers.iter().map(|rule| wrapped("           ", rule)));
    }
    text += "\nTotals\n";
    text.extend(
        level
            .totals
            .rows()
            .map(|(label, figures)| wrapped(&format!("   {:<11}", format!("{label}:")), &figures)),
    );
    text
}
