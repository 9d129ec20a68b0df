//! A line of the key: plain words, strong words, and mentions of other places.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::dungeon::{Place, PlaceId};

#[derive(Debug, Clone, PartialEq)]
pub enum Span {
    Plain(String),
    Strong(String),
    /// Figures that are looked up and not read out.
    Aside(String),
    Link(String, PlaceId),
    /// What the words after it are about, such as something that players may do.
    Lead(String),
}

impl Span {
    pub fn text(&self) -> &str {
        let (Self::Plain(text)
        | Self::Strong(text)
        | Self::Aside(text)
        | Self::Link(text, _)
        | Self::Lead(text)) = self;
        text
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Line(pub Vec<Span>);

impl Line {
    /// None if there are no words.
    pub(super) fn of_words(text: &str) -> Option<Self> {
        (!text.is_empty()).then(|| Self::default().plain(text))
    }

    pub fn plain(mut self, text: impl Into<String>) -> Self {
        self.0.push(Span::Plain(text.into()));
        self
    }

    pub fn strong(mut self, text: impl Into<String>) -> Self {
        self.0.push(Span::Strong(text.into()));
        self
    }

    pub fn aside(mut self, text: impl Into<String>) -> Self {
        self.0.push(Span::Aside(text.into()));
        self
    }

    /// Such as " Want: peace". Nothing, if there are no words.
    pub fn led(mut self, lead: &str, words: &str) -> Self {
        if !words.is_empty() {
            self = self.plain(" ");
            self.0.push(Span::Lead(format!("{lead}:")));
        }
        self.and(words)
    }

    pub fn in_brackets(self, inside: Self) -> Self {
        self.plain(" (").then(inside).plain(")")
    }

    /// Only a keyed place has an entry to link to.
    pub fn link(mut self, text: impl Into<String>, place: &Place) -> Self {
        self.0.push(if place.key.is_some() {
            Span::Link(text.into(), place.id.clone())
        } else {
            Span::Plain(text.into())
        });
        self
    }

    /// With its mentions as plain words.
    #[cfg(feature = "app")]
    pub fn unlinked(mut self) -> Self {
        for span in &mut self.0 {
            if let Span::Link(text, _) = span {
                *span = Span::Plain(std::mem::take(text));
            }
        }
        self
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    pub fn capitalised(mut self) -> Self {
        if let Some(
            Span::Plain(text)
            | Span::Strong(text)
            | Span::Aside(text)
            | Span::Link(text, _)
            | Span::Lead(text),
        ) = self.0.first_mut()
        {
            *text = crate::words::capitalised(text);
        }
        self
    }

    /// A further sentence, if there is one.
    pub fn and(self, sentence: &str) -> Self {
        if sentence.is_empty() { self } else { self.plain(format!(" {sentence}")) }
    }

    pub fn joined(parts: impl IntoIterator<Item = Self>, between: &str) -> Self {
        parts.into_iter().reduce(|all, next| all.plain(between).then(next)).unwrap_or_default()
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(span.text()))
    }
}

impl Serialize for Line {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}
