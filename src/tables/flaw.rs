//! Something doubtful in a table.

use std::fmt;

use serde::Serialize;

/// Something wrong with a table, or doubtful in how it was read. It rolls all the same.
#[derive(Debug, Clone, Serialize)]
pub struct Flaw {
    pub code: &'static str,
    /// Each a file and a line.
    pub places: Vec<String>,
    pub message: String,
    pub hint: String,
}

impl Flaw {
    pub fn new(
        code: &'static str,
        place: String,
        cause: impl fmt::Display,
        hint: impl Into<String>,
    ) -> Self {
        Self { code, message: format!("{place}: {cause}"), places: vec![place], hint: hint.into() }
    }

    /// It is worth knowing, and need not be mended.
    pub fn is_a_note(&self) -> bool {
        ["runs-out", "steps", "guess"].contains(&self.code)
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}; {}", self.message, self.hint)
    }
}
