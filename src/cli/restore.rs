//! `undercroft restore`

use std::path::PathBuf;

use clap::Args;

use crate::cli::terminal::say;
use crate::error::{Error, Result};
use crate::store::disk::Pending;
use crate::store::{backups, naming};

/// List a dungeon's backups, or bring one back as a new file
#[derive(Args)]
pub struct Restore {
    /// A dungeon file, which may be damaged or gone
    file: PathBuf,
    /// Which to bring back: 1 is the newest
    number: Option<usize>,
    /// The file to make [default: the dungeon's, with -restored]
    #[arg(short, long, value_name = "PATH", requires = "number")]
    output: Option<PathBuf>,
}

impl Restore {
    pub fn run(self) -> Result<()> {
        let Some(number) = self.number else { return self.list() };
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let output = self
            .output
            .unwrap_or_else(|| self.file.with_file_name(format!("{stem}-restored.undercroft")));
        if output.exists() {
            return Err(Error::new(
                format!("{} already exists", output.display()),
                "give -o another name",
            ));
        }
        let bytes = crate::store::read_backup(&self.file, number, &output)?;
        naming::put_in_place(Pending::new(&output, false)?.holding(&bytes)?)?;
        say(&format!("Restored it as {}.\n", output.display()))
    }

    fn list(&self) -> Result<()> {
        let lines: String = backups::list(&self.file)
            .iter()
            .zip(1..)
            .map(|(backup, number): (_, u32)| format!("{number:>3}  {}\n", backup.described()))
            .collect();
        match lines.is_empty() {
            true => Err(Error::new(
                format!("{} has no backup", self.file.display()),
                "one is made when it is first changed",
            )),
            false => say(&format!(
                "{lines}\nTo bring the newest back: undercroft restore {} 1\n",
                self.file.display()
            )),
        }
    }
}
