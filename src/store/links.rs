//! The players' links to a folder's dungeons, which last from one run of the app to the next.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::disk::{self, Pending};
use super::folder::Folder;
use crate::error::Result;

const MOST_BYTES: usize = 1_000_000;

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct SharedLinks {
    pub port: Option<u16>,
    /// By the name of each file that is shared.
    pub tokens: BTreeMap<String, String>,
}

fn path_in(folder: &Folder) -> PathBuf {
    folder.0.join(".undercroft-links.json")
}

impl SharedLinks {
    /// If they cannot be read, nothing is shared. One for a dungeon that has gone is dropped.
    pub fn read(folder: &Folder) -> Self {
        let bytes = disk::read(&path_in(folder), MOST_BYTES).unwrap_or_default();
        let mut links: Self = serde_json::from_slice(&bytes).unwrap_or_default();
        links.tokens.retain(|file, _| folder.path_of(file).is_ok());
        links
    }

    pub fn write(&self, folder: &Folder) -> Result<()> {
        let path = path_in(folder);
        if self.tokens.is_empty() && path.exists() {
            return std::fs::remove_file(&path).map_err(|error| disk::unwritable(&path, &error));
        }
        Pending::new(&path, true)?.holding(&serde_json::to_vec(self).unwrap_or_default())?.finish()
    }
}
