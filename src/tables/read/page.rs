//! Reads Markdown, or the text of a web page or a PDF: finds the tables among the prose.

use std::sync::Arc;

use super::grid::CellTable;
use super::inline::{cells, unmarked};
use super::lead_in::LeadIn;
use super::titles::title;
use super::{FrontMatter, TableFile, creatures, html, lists, numbered};
use crate::error::{Error, Result};
use crate::tables::StatBlock;
use crate::tables::read::lines::{heading, is_a_divider, is_a_rule, starts_a_pipe_table};

pub fn read(file: &str, stem: &str, text: &str) -> Result<TableFile> {
    let has_html = text.contains("<table") || text.contains("<TABLE");
    let text = if has_html { &html::with_its_tables(text) } else { text };
    let mut lines: Vec<&str> =
        text.lines().map(|line| line.strip_prefix("> ").unwrap_or(line)).collect();
    let mut page = front_matter(file, stem, &mut lines)?;
    let mut found = fenced(file, stem, &mut lines);
    // A note may repeat its figures below.
    if page.creatures.is_empty() && found.is_empty() {
        found = creatures::in_prose(file, stem, &mut lines);
    }
    if !found.is_empty() {
        page.creatures = found.into_iter().map(Arc::new).collect();
    }
    if page.creatures.len() == 1 && page.front.procedure.is_none() {
        page.front.name = None;
    }
    unwrap_lists(&mut lines);
    let mut lead = LeadIn { heading: stem.into(), is_first: true, ..LeadIn::default() };
    let mut grids: Vec<CellTable> = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let line = lines[at].trim();
        if let Some((heading, length)) = heading(&lines[at..]) {
            lead = LeadIn {
                shared_die: lead.die_for_several(),
                heading,
                has_heading: true,
                is_a_title: line.starts_with("# "),
                is_first: true,
                ..LeadIn::default()
            };
            at += length;
        } else if line.is_empty() || line.starts_with("```") || is_a_rule(line) {
            at += 1;
        } else if let Some(id) = line.strip_prefix('^').filter(|id| !id.contains(' ')) {
            grids.last_mut().into_iter().for_each(|grid| grid.lead.id = Some(id.into()));
            at += 1;
        } else if let Some(colon) = line
            .find(": 1. ")
            .filter(|_| line.contains(" 2. ") && line.contains(" 3. ") && !line.starts_with('|'))
        {
            lead.lines.push((unmarked(&line[..colon]), false));
            lines[at] = &line[colon + 2..];
        } else if let Some((mut grid, length)) =
            pipe_table(&lines, at).or_else(|| lists::read(&lines, at, &mut lead))
        {
            let next = LeadIn {
                heading: lead.heading.clone(),
                has_heading: lead.has_heading,
                shared_die: lead.die_for_several(),
                last_die: lead.own_die().or(lead.last_die.clone()),
                ..LeadIn::default()
            };
            grid.lead = std::mem::replace(&mut lead, next);
            grids.push(grid);
            at += length;
        } else {
            let is_bold = ["**", "__"]
                .iter()
                .any(|mark| line.starts_with(mark) && line.trim_end_matches(':').ends_with(mark));
            let words = line
                .split('\t')
                .map(|cell| unmarked(&cell[..cell.floor_char_boundary(2_000)]))
                .collect::<Vec<_>>()
                .join("\t");
            lead.lines.push((words, is_bold));
            at += 1;
        }
    }
    for at in 0..grids.len() {
        let lead = &grids[at].lead;
        let is_alone = lead.is_first
            && (!lead.is_a_title || grids.get(at + 1).is_none_or(|next| next.lead.is_first));
        std::mem::take(&mut grids[at]).into_tables(file, is_alone, &mut page)?;
    }
    Ok(page)
}

/// Blanks comments, and takes off the marks that make a row look like a heading, or a heading like
/// a row.
fn unwrap_lists(lines: &mut [&str]) {
    const BORDER: [char; 4] = ['+', '-', '=', ':'];
    let mut in_comment = false;
    let mut is_under_a_die = false;
    for at in 0..lines.len() {
        let line = lines[at].trim();
        let words = line.trim_start_matches('#').trim_start();
        let is_numbered = words
            .split_once([' ', '.', ')'])
            .is_some_and(|(key, _)| crate::tables::keys::read(key).is_some());
        in_comment |= line.starts_with("<!--");
        if in_comment {
            lines[at] = "";
            in_comment = !line.contains("-->");
        } else if line.starts_with('+') && line.len() > 4 && line.trim_matches(BORDER).is_empty() {
            // A grid table has a border under every row, and a double one under its header.
            lines[at] = if line.contains('=') { "|---|" } else { "" };
        } else if line.starts_with('#') && is_under_a_die && is_numbered && title(words).1.is_none()
        {
            lines[at] = words;
        } else if line.starts_with('#') {
            is_under_a_die = title(words).1.is_some();
        } else if let Some((_, name)) =
            line.strip_prefix("[!").and_then(|callout| callout.split_once(']'))
        {
            lines[at] = name.trim_start_matches(['-', '+']);
        } else if line.ends_with(')') {
            let next = lines[at + 1..].iter().take(3).find(|next| !next.trim().is_empty());
            lines[at] = next
                .and_then(|next| numbered::numbered_title(lines[at], next))
                .unwrap_or(lines[at]);
        }
    }
}

/// Blanks the fenced blocks that are in some language, and so hold no table. Gives the creatures
/// of those that are stat blocks.
fn fenced(file: &str, stem: &str, lines: &mut [&str]) -> Vec<StatBlock> {
    const OF_TEXT: [&str; 6] = ["", "text", "txt", "md", "markdown", "plain"];
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(start) = (at..lines.len()).find(|line| lines[*line].trim().starts_with("```")) {
        let language = lines[start].trim().trim_start_matches('`').trim().to_lowercase();
        let end = (start + 1..lines.len()).find(|line| lines[*line].trim().starts_with("```"));
        let Some(end) = end else { break };
        if ["statblock", "yaml", "json"].contains(&language.as_str()) {
            let data = creatures::yaml(&lines[start + 1..end].join("\n")).unwrap_or_default();
            let blocks = creatures::in_data(file, stem, &data).into_iter();
            found.extend(blocks.map(|block| StatBlock { line: start + 1, ..block }));
        }
        if !OF_TEXT.contains(&language.as_str()) && !language.starts_with("ad-") {
            lines[start..=end].fill("");
        }
        at = end + 1;
    }
    found
}

/// With any creature that it is the figures of. Blanks its lines, so that the others keep their
/// numbers.
fn front_matter(file: &str, stem: &str, lines: &mut [&str]) -> Result<TableFile> {
    let start = lines
        .iter()
        .position(|line| !line.trim().is_empty())
        .filter(|start| lines[*start].trim() == "---");
    let has_a_key = |start: &usize| {
        let is_a_remark = |line: &&&str| line.starts_with('#') || line.trim().is_empty();
        let follows_at_once = lines.get(start + 1).is_some_and(|line| !line.trim().is_empty());
        lines[start + 1..]
            .iter()
            .find(|line| !is_a_remark(line))
            .filter(|_| follows_at_once)
            .is_some_and(|line| {
                line.split_once(':').is_some_and(|(key, _)| !key.trim().contains(' '))
            })
    };
    let Some(start) = start.filter(has_a_key) else { return Ok(TableFile::default()) };
    let Some(end) = (start + 1..lines.len()).find(|end| lines[*end].trim() == "---") else {
        return Ok(TableFile::default());
    };
    let yaml = lines[start + 1..end].join("\n").replace('\u{a0}', " ").replace('\t', "  ");
    let front: Option<FrontMatter> = serde_saphyr::from_str(&yaml).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.lines().next().unwrap_or_default().trim_start_matches("error: ");
        Error::new(
            format!("{file}: the front matter cannot be read: {cause}"),
            "write one `key: value` to a line, between two lines of ---",
        )
    })?;
    lines[..=end].fill("");
    let front = front.unwrap_or_default();
    let data = front.procedure.is_none().then(|| creatures::yaml(&yaml).ok()).flatten();
    let found = creatures::in_data(file, stem, &data.unwrap_or_default());
    Ok(TableFile {
        front,
        creatures: found.into_iter().map(Arc::new).collect(),
        ..TableFile::default()
    })
}

fn pipe_table(lines: &[&str], start: usize) -> Option<(CellTable, usize)> {
    if !starts_a_pipe_table(&lines[start..]) {
        return None;
    }
    let has_header = lines.get(start + 1).is_some_and(|line| is_a_divider(line));
    let mut grid = CellTable { has_header, ..CellTable::default() };
    let mut end = start;
    loop {
        // A blank line does not end it, if more rows follow and they have no header of their own.
        let next =
            (end..lines.len()).take(4).find(|next| !lines[*next].trim().is_empty()).unwrap_or(end);
        let is_a_row = lines.get(next).is_some_and(|line| {
            if next == end { line.contains('|') } else { line.trim_start().starts_with('|') }
        });
        if !is_a_row || next > end && lines.get(next + 1).is_some_and(|line| is_a_divider(line)) {
            return Some((grid, end - start));
        }
        if !is_a_divider(lines[next]) {
            grid.rows.push((next + 1, cells(lines[next])));
        }
        end = next + 1;
    }
}
