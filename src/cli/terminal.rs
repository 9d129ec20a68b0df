//! Writing to the terminal: output, errors and progress.

use std::io::{ErrorKind, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::error::{Error, Result};

pub fn complain(label: &str, text: &str) {
    let _ = writeln!(std::io::stderr(), "{label}: {}", text.replace(char::is_control, " "));
}

pub fn refuse(error: &Error) {
    complain("error", &error.to_string());
    complain("hint", error.hint());
}

pub fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| complain("warning", warning));
}

/// Writes to standard output. A reader that stops early, as `head` does, is no failure.
pub fn say(text: &str) -> Result<()> {
    match std::io::stdout()
        .lock()
        .write_all(text.as_bytes())
        .and_then(|()| std::io::stdout().flush())
    {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::new(
            format!("cannot write the output: {}", error.kind()),
            "send it somewhere else",
        )),
        _ => Ok(()),
    }
}

pub fn say_json(report: &impl serde::Serialize) -> Result<()> {
    say(&crate::formats::pretty(report))
}

/// A bar on the terminal, or a spinner where the steps are not counted.
/// It is gone when the work is.
pub fn progress(doing: &'static str, steps: Option<u64>) -> ProgressBar {
    let template =
        if steps.is_some() { "{spinner} {msg} {bar:30} {percent}%" } else { "{spinner} {msg}" };
    let bar = steps
        .map_or_else(ProgressBar::new_spinner, ProgressBar::new)
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear);
    bar.set_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar
}
