//! Writes a folder of files so that either all are there, or none.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::disk::{SCRATCH, folder_of, unwritable};
use crate::error::{Error, Result};

/// Lies in a folder of notes, and has the checksum of each as it was last written.
const LEDGER: &str = ".undercroft.json";

type Ledger = BTreeMap<String, u32>;

/// What to do about the files that are there already.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Replace,
    /// A file that has been changed since it was written is left alone.
    Spare,
    /// The same, where a file that is no longer wanted is removed if it has not been changed.
    SpareAndTidy,
}

/// Each is made beside the folder first. Gives the names of those that were spared, and have a newer version beside them.
pub fn write<T: Send>(
    folder: &Path,
    subjects: Vec<(String, T)>,
    manner: Manner,
    bytes: impl Fn(T) -> Result<Vec<u8>> + Sync,
) -> Result<Vec<String>> {
    if folder.is_file() {
        return Err(Error::new(
            format!("{} is a file, and these need a folder", folder.display()),
            "give -o another name",
        ));
    }
    let failed = |error: std::io::Error| unwritable(folder, &error);
    let standing = folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let stage = tempfile::Builder::new().prefix(SCRATCH).tempdir_in(standing).map_err(failed)?;
    let made = crate::each(subjects.into_iter().enumerate().collect(), |(number, (name, subject))| {
        let (bytes, staged) = (bytes(subject)?, stage.path().join(number.to_string()));
        fs::write(&staged, &bytes).map_err(failed).map(|()| (name, staged, crc32fast::hash(&bytes)))
    });
    let mut made = made.into_iter().collect::<Result<Vec<_>>>()?;

    let (mut spared, mut stale) = (Vec::new(), Vec::new());
    if manner != Manner::Replace {
        let old: Ledger =
            fs::read(folder.join(LEDGER)).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
        let sum_of = |name: &str| fs::read(folder.join(name)).ok().map(|bytes| crc32fast::hash(&bytes));
        let is_theirs = |name: &str, new: u32| {
            folder.join(name).exists() && sum_of(name).is_none_or(|sum| sum != new && old.get(name) != Some(&sum))
        };
        let mut ledger: Ledger = made.iter().map(|(name, _, sum)| (name.clone(), *sum)).collect();
        made.retain_mut(|(name, _, sum)| {
            if !is_theirs(name, *sum) {
                return true;
            }
            let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
            let mut others = (1..).map(|count| {
                format!("{stem} (new{}).{ending}", if count > 1 { format!(" {count}") } else { String::new() })
            });
            let (other, is_news) =
                (others.find(|other| !is_theirs(other, *sum)).unwrap_or_default(), old.get(name) != Some(sum));
            ledger.insert(other.clone(), *sum);
            spared.extend(is_news.then(|| std::mem::replace(name, other)));
            is_news
        });
        let is_inside =
            |name: &String| Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)));
        for (name, sum) in old.iter().filter(|(name, _)| is_inside(name)) {
            if manner == Manner::SpareAndTidy && !ledger.contains_key(name) && sum_of(name) == Some(*sum) {
                stale.push(folder.join(name));
            } else {
                ledger.entry(name.clone()).or_insert(*sum);
            }
        }
        let staged = stage.path().join(LEDGER);
        fs::write(&staged, crate::formats::pretty(&ledger)).map_err(failed)?;
        made.push((LEDGER.into(), staged, 0));
    }

    let targets = || made.iter().map(|(name, ..)| folder.join(name));
    let is_blocked = |path: &std::path::PathBuf| {
        path.is_dir() || super::is_dungeon(path) || path.ancestors().skip(1).any(Path::is_file)
    };
    if let Some(path) = targets().find(is_blocked) {
        return Err(Error::new(
            format!("cannot write {}: something else is in its place", path.display()),
            "give -o another folder",
        ));
    }
    targets().try_for_each(|path| fs::create_dir_all(folder_of(&path))).map_err(failed)?;
    made.iter().try_for_each(|(name, staged, _)| fs::rename(staged, folder.join(name))).map_err(failed)?;
    stale.into_iter().try_for_each(fs::remove_file).map_err(failed)?;
    Ok(spared)
}
