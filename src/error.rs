//! The one error type: a cause that a referee can read, and what to do about it.

use std::fmt;

/// Why something was refused or failed.
#[derive(Debug, Clone)]
pub struct Error {
    message: String,
    /// Advice that holds wherever the referee is.
    hint: String,
    /// Other advice, for one who types commands.
    typed_hint: Option<String>,
    is_a_refusal: bool,
}

/// A result whose error is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { message: message.into(), hint: hint.into(), typed_hint: None, is_a_refusal: false }
    }

    /// The party is barred by something in the dungeon, and nothing is wrong with what was asked.
    pub(crate) fn refusal(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { is_a_refusal: true, ..Self::new(cause, hint) }
    }

    pub(crate) fn is_a_refusal(&self) -> bool {
        self.is_a_refusal
    }

    pub(crate) fn newer_format(found: u64, known: u32) -> Self {
        let cause = format!(
            "it was written by a newer Undercroft, in format {found}; this one reads up to {known}"
        );
        Self::new(cause, "update Undercroft, and it will open")
    }

    /// Says where the trouble lies, ahead of the cause.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    /// An error whose hint is the list of what can be done, which is added by
    /// [`or_hint`](Self::or_hint).
    pub(crate) fn cannot(cause: impl Into<String>) -> Self {
        Self::new(cause, "")
    }

    pub(crate) fn or_hint(self, hint: &str, typed_hint: impl FnOnce() -> String) -> Self {
        if self.hint.is_empty() {
            Self { hint: hint.into(), ..self }.when_typed(typed_hint())
        } else {
            self
        }
    }

    /// Adds advice that speaks of commands or flags, which the app does not show.
    pub(crate) fn when_typed(self, hint: impl Into<String>) -> Self {
        Self { typed_hint: Some(hint.into()), ..self }
    }

    /// What a user of the app can do about it.
    pub(crate) fn plain_hint(&self) -> &str {
        &self.hint
    }

    /// What the user can do about it.
    pub fn hint(&self) -> &str {
        self.typed_hint.as_deref().unwrap_or(&self.hint)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
