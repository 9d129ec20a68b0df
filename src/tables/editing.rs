//! Writes a row's marks into its own text, so that they go wherever the row does.

use super::read::marks::{ALOUD, EFFECT};
use super::read::read;
use super::{Pack, Row, Table};
use crate::error::{Error, Result};

/// How many places in a row's text are tried for a mark.
const MOST_TRIES: usize = 12;

#[derive(Debug, Clone, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RowMark {
    Effect(String),
    Aloud(bool),
}

impl RowMark {
    fn opening(&self) -> &'static str {
        match self {
            Self::Effect(_) => EFFECT,
            Self::Aloud(_) => ALOUD,
        }
    }

    fn written(&self) -> String {
        match self {
            Self::Effect(effect) => format!(" {EFFECT} {effect})"),
            Self::Aloud(true) => format!(" {ALOUD}"),
            Self::Aloud(false) => String::new(),
        }
    }

    fn is_on(&self, row: &Row) -> bool {
        match self {
            Self::Effect(effect) => row.marked_effect.as_ref() == Some(effect),
            Self::Aloud(is_aloud) => row.is_aloud == *is_aloud,
        }
    }

    /// Each way in which `text` might be given it. Only reading them tells which is right.
    fn attempts(&self, text: &str, row: &Row) -> Vec<String> {
        let start: usize =
            text.split_inclusive('\n').take(row.line.saturating_sub(1)).map(str::len).sum();
        let rest = &text[start..];
        let line = rest.lines().next().unwrap_or_default().trim_end();
        let lower = rest.to_ascii_lowercase();
        let old_marks = lower.match_indices(self.opening()).filter_map(|(at, _)| {
            Some(rest[..at].trim_end_matches(' ').len()..at + rest[at..].find(')')? + 1)
        });
        let after_its_words = rest.match_indices(row.text()).map(|(at, words)| at + words.len());
        let before_a_border =
            line.rmatch_indices(['|', '\t', '"']).map(|(at, _)| line[..at].trim_end().len());
        let ends = after_its_words.take(2).chain([line.len()]).chain(before_a_border);
        let spans = old_marks.take(2).chain(ends.map(|end| end..end));
        let written = self.written();
        spans
            .take(MOST_TRIES)
            .map(|span| [&text[..start + span.start], &written, &rest[span.end..]].concat())
            .collect()
    }
}

impl Pack {
    /// The name of the file that has a row, and that file's text with the row marked.
    pub fn marked(&self, table: &str, row: usize, mark: &RowMark) -> Result<(String, String)> {
        let gone = || Error::new("that row is no longer there", "choose it again");
        let table = self.tables()?.filter(|own| own.name == table).last().ok_or_else(gone)?;
        let row = table.rows.get(row).ok_or_else(gone)?;
        let (name, text) = self.files().find(|(name, _)| *name == table.file).ok_or_else(gone)?;
        if mark.is_on(row) {
            return Ok((name.into(), text.into()));
        }
        let has_only_the_mark = |after: &Table| {
            let cells = after.rows.iter().map(|row| &row.cells);
            after.name == table.name
                && cells.eq(table.rows.iter().map(|row| &row.cells))
                && mark.is_on(&after.rows[row.index])
        };
        let is_right = |attempt: &String| {
            read(name, attempt).is_ok_and(|file| file.tables.iter().any(|it| has_only_the_mark(it)))
        };
        let marked = mark.attempts(text, row).into_iter().find(is_right).ok_or_else(|| {
            Error::new("that row's text has no room for a mark", "press Tidy the text first")
        })?;
        Ok((name.into(), marked))
    }
}
