//! The one error type: a cause that a referee can read, and its kind.
//!
//! Where the remedy is a button in the app and a command at a prompt, the kind says what went
//! wrong, and each front end gives its own advice.

mod kind;
mod typed_advice;

use std::fmt;

pub(crate) use kind::{ErrorKind, Obstacle};

/// Why something was refused or failed.
#[derive(Debug, Clone)]
pub struct Error {
    cause: String,
    kind: Box<ErrorKind>,
    hint: String,
}

/// A result whose error is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// One whose remedy is the same wherever the referee is.
    pub(crate) fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::of(ErrorKind::Plain { hint: hint.into() }, cause)
    }

    pub(crate) fn of(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: typed_advice::on(&kind), kind: Box::new(kind) }
    }

    /// An action that does not suit how things stand.
    pub(crate) fn cannot(cause: impl Into<String>) -> Self {
        Self::of(ErrorKind::NotNow, cause)
    }

    pub(crate) fn newer_format(found: u64, known: u32) -> Self {
        let cause = format!(
            "it was written by a newer Undercroft, in format {found}; this one reads up to {known}"
        );
        Self::new(cause, "update Undercroft, and it will open")
    }

    pub(crate) fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// Says where the trouble lies, ahead of the cause.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.cause = format!("{place}: {}", self.cause);
        self
    }

    /// For one who types: the moves that are open, or else the verbs that there are.
    pub(crate) fn suggesting(self, moves: &[String], verbs: &[&str]) -> Self {
        Self { hint: typed_advice::instead(moves, verbs), ..self }
    }

    /// What the user can do about it.
    pub fn hint(&self) -> &str {
        &self.hint
    }
}

impl From<Obstacle> for Error {
    fn from(obstacle: Obstacle) -> Self {
        let cause = obstacle.to_string();
        Self::of(ErrorKind::Barred(obstacle), cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
