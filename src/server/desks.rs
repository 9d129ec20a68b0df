//! The dungeons that the app has open, and word of each change to them, whoever made it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::locks::held;
use crate::app::Desk;
use crate::error::Result;
use crate::session::Version;
use crate::store::folder::Folder;
use crate::store::{self, FileStorage};

/// How often a file that is being watched is looked at, for what the command line has done.
const GLANCE: Duration = Duration::from_millis(250);
/// How long one that nobody watches stays in memory.
const IDLE: Duration = Duration::from_secs(120);

pub struct WatchedDesk {
    desk: Mutex<Desk<FileStorage>>,
    pub news: watch::Sender<Version>,
}

impl WatchedDesk {
    fn open(path: &Path) -> Result<Arc<Self>> {
        let session = store::session(path)?;
        let news = watch::Sender::new(session.version());
        Ok(Arc::new(Self { desk: Mutex::new(Desk::new(session)), news }))
    }

    /// `work` has the dungeon as the file has it now.
    pub fn with<T>(&self, work: impl FnOnce(&mut Desk<FileStorage>) -> Result<T>) -> Result<T> {
        let mut desk = held(&self.desk);
        let done = desk.session.catch_up().and_then(|()| work(&mut desk));
        self.news.send_if_modified(|told| std::mem::replace(told, desk.session.version()) != *told);
        done
    }
}

#[derive(Default)]
pub struct Desks(Mutex<BTreeMap<String, (Arc<WatchedDesk>, Instant)>>);

impl Desks {
    pub fn open(&self, folder: &Folder, file: &str) -> Result<Arc<WatchedDesk>> {
        let path = folder.path_of(file)?;
        let known = held(&self.0).get(file).map(|(desk, _)| desk.clone());
        // Opening may wait for another program, which must not hold up the other dungeons.
        let desk = known.map_or_else(|| WatchedDesk::open(&path), Ok)?;
        let mut desks = held(&self.0);
        let desk = desks.remove(file).map_or(desk, |(first, _)| first);
        desks.insert(file.into(), (desk.clone(), Instant::now()));
        Ok(desk)
    }

    pub fn close(&self, file: &str) {
        held(&self.0).remove(file);
    }

    pub fn watch(&self, folder: &Path) -> ! {
        loop {
            std::thread::sleep(GLANCE);
            let is_watched = |desk: &WatchedDesk| desk.news.receiver_count() > 0;
            let is_there = |file: &str| folder.join(file).exists();
            held(&self.0).retain(|file, (desk, used)| {
                is_there(file) && (is_watched(desk) || used.elapsed() < IDLE)
            });
            let watched: Vec<Arc<WatchedDesk>> = held(&self.0)
                .values()
                .map(|(desk, _)| desk.clone())
                .filter(|desk| is_watched(desk))
                .collect();
            // A file that is busy or damaged is told of when it is next asked for.
            watched.iter().for_each(|desk| drop(desk.with(|_| Ok(()))));
        }
    }
}
