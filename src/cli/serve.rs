//! `undercroft serve`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::terminal::{complain, say};
use crate::error::Result;
use crate::server::Server;
use crate::store::disk::unreadable;
use crate::store::folder::Folder;
use crate::store::{self};

/// Open the app in your browser. `undercroft` alone does the same, in the current folder
#[derive(Args, Default)]
pub struct Serve {
    /// A folder of dungeons, or one dungeon file [default: the current folder]
    path: Option<PathBuf>,
    /// If it is in use, another is taken [default: 1974]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not start a browser
    #[arg(long)]
    no_open: bool,
    /// Let phones on this network see the players' screens
    #[arg(long)]
    share: bool,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let given = self.path.as_deref().unwrap_or(Path::new("."));
        let path = dunce::canonicalize(given).map_err(|error| unreadable(given, &error))?;
        let (folder, file) = match path.parent().zip(path.file_name()).filter(|_| !path.is_dir()) {
            Some((folder, name)) => {
                store::glance(&path).map(|_| (folder, Some(name.to_string_lossy())))?
            }
            None => (path.as_path(), None),
        };
        let server = Server::start(Folder(folder.into()), self.port.unwrap_or(1974))?;
        let address = server.address(file.as_deref());
        let mut words =
            format!("Undercroft is at {address}\nYour dungeons are in {}\n", folder.display());
        if self.share {
            server.share(file.as_deref())?;
        }
        for (name, link) in server.shared() {
            words += &format!("The players' screen for {name} is at {link}\n");
        }
        say(&(words
            + "Leave this window open while you play. Ctrl+C stops it; everything is saved as it \
                happens.\n"))?;
        if !self.no_open && opener::open_browser(&address).is_err() {
            complain("warning", "no browser would start; open that address yourself");
        }
        server.run()
    }
}
