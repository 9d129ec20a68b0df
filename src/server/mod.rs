//! Serves the app from a folder: its ports, its guards, its events and its sharing.

mod desks;
mod guard;
mod host;
mod locks;
mod ports;
mod routes;
mod sharing;

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use tokio::runtime::Runtime;

use self::desks::Desks;
use self::host::FolderHost;
use self::locks::held;
use self::ports::{cannot_listen, listen};
use self::sharing::Sharing;
use crate::app::{Host, link};
use crate::error::Result;
use crate::store::folder::Folder;

pub struct Server {
    host: Arc<FolderHost>,
    port: u16,
    listener: tokio::net::TcpListener,
    runtime: Runtime,
}

impl Server {
    pub fn start(folder: Folder, port: u16) -> Result<Self> {
        let runtime = Runtime::new().map_err(cannot_listen)?;
        let (listener, port) = runtime.block_on(async { listen(Ipv4Addr::LOCALHOST, port) })?;
        let host = Arc::new_cyclic(|host| {
            let sharing =
                Sharing::new(routes::for_the_players(host.clone()), port.saturating_add(10));
            FolderHost { folder, desks: Desks::default(), sharing: Mutex::new(sharing) }
        });
        runtime.block_on(async { held(&host.sharing).resume(&host.folder) })?;
        Ok(Self { host, port, listener, runtime })
    }

    pub fn address(&self, file: Option<&str>) -> String {
        format!("http://127.0.0.1:{}{}", self.port, file.map_or("/".into(), link))
    }

    /// Shares one dungeon, or else all that there are and will be.
    pub fn share(&self, file: Option<&str>) -> Result<()> {
        let _within = self.runtime.enter();
        let mut sharing = held(&self.host.sharing);
        sharing.is_the_default = file.is_none();
        for name in self.host.dungeons()? {
            if file.is_none_or(|file| file == name) {
                sharing.switch(&self.host.folder, &name, Some(true))?;
            }
        }
        Ok(())
    }

    /// Each file that is shared, with its link.
    pub fn shared(&self) -> Vec<(String, String)> {
        held(&self.host.sharing).addresses()
    }

    pub fn run(self) -> Result<()> {
        let Self { host, port, listener, runtime } = self;
        let routes = routes::for_the_referee(&host, port);
        std::thread::spawn(move || host.desks.watch(&host.folder.0));
        runtime
            .block_on(async { axum::serve(guard::brisk(listener), routes).await })
            .map_err(cannot_listen)
    }
}
