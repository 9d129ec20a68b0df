//! Reads a Markdown file: its front matter, and the pipe tables under its headings.

use std::collections::BTreeMap;
use std::mem::take;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde::Deserialize;

use super::table::{PastEnd, Table};
use crate::error::{Error, Result};

/// Other keys, such as Obsidian's tags, are let be.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct FrontMatter {
    pub name: Option<String>,
    pub procedure: Option<String>,
    pub extends: Option<String>,
    pub settings: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Page {
    pub front: FrontMatter,
    pub tables: Vec<Table>,
}

pub fn read(file: &str, source: &str) -> Result<Page> {
    let breaks: Vec<usize> = source.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |offset: usize| breaks.partition_point(|at| *at < offset) + 1;
    let mut page = Page::default();
    let mut heading = file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_owned();
    let (mut text, mut cells, mut columns, mut rows) = (String::new(), Vec::new(), Vec::new(), Vec::new());
    let mut past_end = None;
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    for (event, span) in Parser::new_ext(source, options).into_offset_iter() {
        match event {
            Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::TableCell | Tag::MetadataBlock(_)) => text.clear(),
            Event::Text(more) | Event::Code(more) | Event::InlineHtml(more) => text.push_str(&more),
            // The stars of `1d6*10*2` are not emphasis.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if follows_a_figure(&source[..span.start]) => {
                text.push('*');
            }
            Event::End(TagEnd::MetadataBlock(_)) if span.start == 0 => page.front = front_matter(file, &text)?,
            Event::End(TagEnd::Heading(_)) => (heading, past_end) = (tidy(&text), None),
            Event::SoftBreak => text.push(' '),
            Event::End(TagEnd::Paragraph) => past_end = PastEnd::read(&text).or(past_end),
            Event::End(TagEnd::TableCell) => cells.push(tidy(&text)),
            Event::End(TagEnd::TableHead) => columns = take(&mut cells),
            Event::End(TagEnd::TableRow) if cells.iter().all(String::is_empty) => cells.clear(),
            Event::End(TagEnd::TableRow) => rows.push((line_at(span.start), take(&mut cells))),
            Event::End(TagEnd::Table) if !rows.is_empty() => {
                let mut table = Table::new(&heading, file, take(&mut columns), take(&mut rows))?;
                table.past_end = past_end.take();
                page.tables.push(table);
            }
            _ => {}
        }
    }
    Ok(page)
}

fn follows_a_figure(before: &str) -> bool {
    before.ends_with(|letter: char| letter.is_ascii_digit() || letter == ')')
}

/// One ordinary space between words, and none of the characters that cannot be shown.
fn tidy(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) && !text.contains("  ") {
        return text.trim().to_owned();
    }
    let words: Vec<&str> = text
        .split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ")
}

fn front_matter(file: &str, yaml: &str) -> Result<FrontMatter> {
    let front: Option<FrontMatter> = serde_saphyr::from_str(yaml).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.lines().next().unwrap_or_default().trim_start_matches("error: ");
        Error::new(
            format!("{file}: the front matter cannot be read: {cause}"),
            "write one `key: value` to a line, between two lines of ---",
        )
    })?;
    Ok(front.unwrap_or_default())
}
