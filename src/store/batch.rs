//! Writes a folder of files so that either all are there, or none.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::disk::{SCRATCH, folder_of, unwritable};
use crate::error::{Error, Result};

/// Lies in a folder of notes, and has the checksum of each as it was last written.
const LEDGER: &str = ".undercroft.json";

/// The ledger's entry for the dungeon itself. No file has such a name.
const OWNER: &str = "/dungeon";

type Ledger = BTreeMap<String, u32>;

/// What to do about the files that are there already.
#[derive(Clone, Copy, PartialEq)]
pub enum Overwriting {
    Replace,
    /// A file that has been changed since it was written is left alone.
    /// With `tidies`, any other that is no longer wanted is removed.
    /// `owner` tells one dungeon from another.
    Spare {
        owner: u32,
        tidies: bool,
    },
}

/// Each is made in a scratch folder first.
/// Gives a warning for each that was spared and is now out of date.
pub fn write<T: Send>(
    folder: &Path,
    subjects: Vec<(String, T)>,
    manner: Overwriting,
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
    let made = crate::threads::each(
        subjects.into_iter().enumerate().collect(),
        |(number, (name, subject))| {
            let bytes = bytes(subject)?;
            let staged = stage.path().join(number.to_string());
            fs::write(&staged, &bytes)
                .map_err(failed)
                .map(|()| (name, staged, crc32fast::hash(&bytes)))
        },
    );
    let mut made = made.into_iter().collect::<Result<Vec<_>>>()?;

    let mut spared = Vec::new();
    let mut stale = Vec::new();
    if let Overwriting::Spare { owner, tidies } = manner {
        let old: Ledger = fs::read(folder.join(LEDGER))
            .ok()
            .and_then(|json| serde_json::from_slice(&json).ok())
            .unwrap_or_default();
        if old.get(OWNER).is_some_and(|other| *other != owner) {
            return Err(Error::new(
                format!("{} holds the notes of another dungeon", folder.display()),
                "give each dungeon a folder of its own",
            ));
        }
        let sum_of =
            |name: &str| fs::read(folder.join(name)).ok().map(|bytes| crc32fast::hash(&bytes));
        let is_theirs = |name: &str, new: u32| {
            folder.join(name).exists()
                && sum_of(name).is_none_or(|sum| sum != new && old.get(name) != Some(&sum))
        };
        let mut ledger: Ledger = made
            .iter()
            .map(|(name, _, sum)| (name.clone(), *sum))
            .chain([(OWNER.into(), owner)])
            .collect();
        made.retain_mut(|(name, _, sum)| {
            if !is_theirs(name, *sum) {
                return true;
            }
            let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
            let mut others = (1..).map(|count| {
                format!(
                    "{stem} (new{}).{ending}",
                    if count > 1 { format!(" {count}") } else { String::new() }
                )
            });
            let other = others.find(|other| !is_theirs(other, *sum)).unwrap_or_default();
            let is_news = old.get(name) != Some(sum);
            ledger.insert(other.clone(), *sum);
            spared.extend(is_news.then(|| {
                format!(
                    "you have changed {name}, so it is kept, and its newer version is beside it"
                )
            }));
            *name = other;
            is_news
        });
        let is_inside = |name: &String| {
            Path::new(name).components().all(|part| matches!(part, std::path::Component::Normal(_)))
        };
        for (name, sum) in old.iter().filter(|(name, _)| is_inside(name)) {
            match (tidies && !ledger.contains_key(name)).then(|| sum_of(name)) {
                None => _ = ledger.entry(name.clone()).or_insert(*sum),
                Some(Some(now)) if now == *sum => stale.push(folder.join(name)),
                Some(now) => spared.extend(now.map(|_| {
                    format!(
                        "you have changed {name}, so it is kept; but its place is renamed or \
                         gone, and nothing links to it"
                    )
                })),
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
    made.iter()
        .try_for_each(|(name, staged, _)| fs::rename(staged, folder.join(name)))
        .map_err(failed)?;
    stale.into_iter().try_for_each(fs::remove_file).map_err(failed)?;
    Ok(spared)
}
