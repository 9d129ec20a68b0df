//! What a record is, and the kinds that there are.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RecordKind {
    /// The one record that holds all but the lists.
    Head,
    Levels,
    Places,
    Ways,
    Tricks,
    Factions,
    Links,
    Visits,
    Notes,
    Sheets,
    Sketches,
    Journal,
    Packs,
}

pub trait Record: Serialize + DeserializeOwned {
    /// The model has only strings for keys and no floats that JSON lacks, so this cannot fail.
    fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
