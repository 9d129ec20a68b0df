//! The marks that a row may have in its text: `(effect: encounter)` and `(aloud)`.

use crate::tables::Row;

pub const EFFECT: &str = "(effect:";
pub const ALOUD: &str = "(aloud)";

/// A text less its first mark that starts so, and what follows that start.
pub fn without_mark(text: &str, start: &str) -> Option<(String, String)> {
    let at = text.contains('(').then(|| text.to_ascii_lowercase().find(start))??;
    let end = at + text[at..].find(')')?;
    let inside = text.get(at + start.len()..end).unwrap_or_default().trim();
    Some((format!("{}{}", text[..at].trim_end_matches(' '), &text[end + 1..]), inside.into()))
}

impl Row {
    pub(super) fn take_marks(&mut self) {
        for cell in &mut self.cells {
            if let Some((rest, effect)) = without_mark(cell, EFFECT) {
                *cell = rest;
                self.marked_effect = Some(effect);
            }
            if let Some((rest, _)) = without_mark(cell, ALOUD) {
                *cell = rest;
                self.is_aloud = true;
            }
        }
    }

    /// As they are written after its text.
    #[cfg(feature = "app")]
    pub fn marks(&self) -> String {
        let effect = self.marked_effect.as_ref().map(|effect| format!(" {EFFECT} {effect})"));
        effect.into_iter().chain(self.is_aloud.then(|| format!(" {ALOUD}"))).collect()
    }
}
