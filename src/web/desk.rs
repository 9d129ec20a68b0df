//! The dungeons that the app has open, and word of each change to them, whoever made it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use same_file::Handle;
use tokio::sync::watch;

use super::{App, held};
use crate::error::Result;
use crate::store::{Open, disk::unreadable};

/// How often a file that is being watched is looked at, for what the command line has done.
const GLANCE: Duration = Duration::from_millis(250);
/// How long one that nobody watches stays in memory.
const IDLE: Duration = Duration::from_secs(120);

pub struct Desk {
    open: Mutex<Open>,
    /// The file's revision.
    pub news: watch::Sender<i64>,
    pub theirs: Mutex<super::players::Drawn>,
    path: PathBuf,
    identity: Handle,
}

impl Desk {
    /// `work` has the dungeon as the file has it now.
    pub fn with<T>(&self, work: impl FnOnce(&mut Open) -> Result<T>) -> Result<T> {
        let mut open = held(&self.open);
        let done = open.catch_up().and_then(|()| work(&mut open));
        self.news.send_if_modified(|told| std::mem::replace(told, open.revision()) != *told);
        done
    }

    /// False once the file has been moved, or another put in its place.
    fn is_there(&self) -> bool {
        Handle::from_path(&self.path).is_ok_and(|now| now == self.identity)
    }
}

#[derive(Default)]
pub struct Desks(Mutex<BTreeMap<String, (Arc<Desk>, Instant)>>);

impl App {
    pub fn desk(&self, file: &str) -> Result<Arc<Desk>> {
        let (path, mut desks) = (self.folder.path_of(file)?, held(&self.desks.0));
        let desk = match desks.remove(file).filter(|(desk, _)| desk.is_there()) {
            Some((desk, _)) => desk,
            None => {
                let (open, identity) =
                    (Open::new(&path)?, Handle::from_path(&path).map_err(|error| unreadable(&path, &error))?);
                let news = watch::Sender::new(open.revision());
                Arc::new(Desk { open: Mutex::new(open), news, theirs: Mutex::default(), path, identity })
            }
        };
        desks.insert(file.into(), (desk.clone(), Instant::now()));
        Ok(desk)
    }
}

impl Desks {
    pub fn close(&self, file: &str) {
        held(&self.0).remove(file);
    }

    pub fn watch(&self) -> ! {
        loop {
            std::thread::sleep(GLANCE);
            let is_watched = |desk: &Desk| desk.news.receiver_count() > 0;
            held(&self.0).retain(|_, (desk, used)| desk.is_there() && (is_watched(desk) || used.elapsed() < IDLE));
            let watched: Vec<Arc<Desk>> =
                held(&self.0).values().map(|(desk, _)| desk.clone()).filter(|desk| is_watched(desk)).collect();
            // A file that is busy or damaged is told of when it is next asked for.
            watched.iter().for_each(|desk| drop(desk.with(|_| Ok(()))));
        }
    }
}
