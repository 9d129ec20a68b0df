//! The dungeons that the app has open, and word of each change to them, whoever made it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::{App, held};
use crate::error::Result;
use crate::store::{Open, Version};

/// How often a file that is being watched is looked at, for what the command line has done.
const GLANCE: Duration = Duration::from_millis(250);
/// How long one that nobody watches stays in memory.
const IDLE: Duration = Duration::from_secs(120);

pub struct Desk {
    open: Mutex<Open>,
    pub news: watch::Sender<Version>,
    pub theirs: Mutex<super::players::SheetViews>,
}

impl Desk {
    fn open(path: &Path) -> Result<Arc<Self>> {
        let open = Open::new(path)?;
        let news = watch::Sender::new(open.version());
        Ok(Arc::new(Self { open: Mutex::new(open), news, theirs: Mutex::default() }))
    }

    /// `work` has the dungeon as the file has it now.
    pub fn with<T>(&self, work: impl FnOnce(&mut Open) -> Result<T>) -> Result<T> {
        let mut open = held(&self.open);
        let done = open.catch_up().and_then(|()| work(&mut open));
        self.news.send_if_modified(|told| std::mem::replace(told, open.version()) != *told);
        done
    }
}

#[derive(Default)]
pub struct Desks(Mutex<BTreeMap<String, (Arc<Desk>, Instant)>>);

impl App {
    pub fn desk(&self, file: &str) -> Result<Arc<Desk>> {
        let path = self.folder.path_of(file)?;
        let known = held(&self.desks.0).get(file).map(|(desk, _)| desk.clone());
        // Opening may wait for another program, which must not hold up the other dungeons.
        let desk = known.map_or_else(|| Desk::open(&path), Ok)?;
        let mut desks = held(&self.desks.0);
        let desk = desks.remove(file).map_or(desk, |(first, _)| first);
        desks.insert(file.into(), (desk.clone(), Instant::now()));
        Ok(desk)
    }
}

impl Desks {
    pub fn close(&self, file: &str) {
        held(&self.0).remove(file);
    }

    pub fn watch(&self, folder: &Path) -> ! {
        loop {
            std::thread::sleep(GLANCE);
            let is_watched = |desk: &Desk| desk.news.receiver_count() > 0;
            let is_there = |file: &str| folder.join(file).exists();
            held(&self.0).retain(|file, (desk, used)| {
                is_there(file) && (is_watched(desk) || used.elapsed() < IDLE)
            });
            let watched: Vec<Arc<Desk>> = held(&self.0)
                .values()
                .map(|(desk, _)| desk.clone())
                .filter(|desk| is_watched(desk))
                .collect();
            // A file that is busy or damaged is told of when it is next asked for.
            watched.iter().for_each(|desk| drop(desk.with(|_| Ok(()))));
        }
    }
}
