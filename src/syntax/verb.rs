//! A verb, and the words that were typed after it.

use crate::action::Action;
use crate::campaign::Campaign;
use crate::dungeon::Model;
use crate::error::{Error, Result};

pub struct Verb {
    /// The first is the one that is taught.
    pub words: &'static [&'static str],
    /// Each way to write it, and what that does.
    pub forms: &'static [(&'static str, &'static str)],
    pub(super) takes: Takes,
    pub(super) read: fn(&Typed) -> Result<Action>,
}

/// What follows a verb.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takes {
    /// Any like `event=12` is a roll from the referee's own dice.
    Words,
    /// The referee's own words, which are kept as they are.
    Line,
    Lines,
    /// Whose every space counts.
    Path,
}

impl Verb {
    pub(super) const fn new(
        words: &'static [&'static str],
        forms: &'static [(&'static str, &'static str)],
        read: fn(&Typed) -> Result<Action>,
    ) -> Self {
        Self { words, forms, takes: Takes::Words, read }
    }

    pub(super) const fn taking(self, takes: Takes) -> Self {
        Self { takes, ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    pub campaign: &'a Campaign,
    pub verb: &'a str,
    pub words: &'a str,
    pub usage: &'static str,
}

impl<'a> Typed<'a> {
    pub fn model(&self) -> &'a Model {
        self.campaign.model()
    }

    pub fn unreadable(&self) -> Error {
        let line = format!("{} {}", self.verb, self.words);
        Error::new(
            format!("\"{}\" cannot be read", line.trim_end()),
            format!("write it like: {}", self.usage),
        )
    }

    /// For a verb that takes no words.
    pub fn alone(&self, action: impl Into<Action>) -> Result<Action> {
        if self.words.is_empty() { Ok(action.into()) } else { Err(self.unreadable()) }
    }

    /// None if there are no words.
    pub fn number_of(&self, things: &str) -> Result<Option<u32>> {
        let wrong = |_| {
            let hint = format!("write it like: {} 2", self.verb);
            Error::new(format!("\"{}\" is not a number of {things}", self.words), hint)
        };
        given(self.words).map(|words| words.parse().map_err(wrong)).transpose()
    }

    /// The error of a verb that lacks something.
    pub fn takes(&self, what: &str, example: &str) -> Error {
        Error::new(format!("{} takes {what}", self.verb), format!("write it like: {example}"))
    }
}

pub(super) fn given(words: &str) -> Option<&str> {
    Some(words.trim()).filter(|words| !words.is_empty())
}

/// Those that are not empty, with spaces between.
pub(super) fn line<T: AsRef<str>>(words: impl IntoIterator<Item = T>) -> String {
    let words: Vec<T> = words.into_iter().filter(|word| !word.as_ref().is_empty()).collect();
    words.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(" ")
}

pub(super) fn figure(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}
