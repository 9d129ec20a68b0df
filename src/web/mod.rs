//! The app: pages from templates, a few scripts, and events for live updates.
//! Its routes are internal, and it holds no rule.

mod choices;
mod desk;
mod dialogs;
mod download;
mod drawing;
mod guard;
mod home;
mod maps;
mod page;
mod play;
mod players;
mod prepare;
mod recipe;
mod reply;
mod scene;
mod screen;
mod share;
mod tables;

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::runtime::Runtime;

use crate::error::{Error, Result};
use crate::store::folder::Folder;

/// Of a request: the largest pack, with room for its JSON.
const MOST_BYTES: usize = 25_000_000;
/// Of a file to import.
const MOST_IMPORTED: usize = 200_000_000;

struct App {
    folder: Folder,
    port: u16,
    desks: desk::Desks,
    sharing: Mutex<share::Sharing>,
}

type AppState = axum::extract::State<Arc<App>>;

pub struct Server {
    app: Arc<App>,
    listener: tokio::net::TcpListener,
    runtime: Runtime,
}

fn cannot_listen(error: std::io::Error) -> Error {
    Error::new(
        format!("the app cannot be served: {}", error.kind()),
        "check that a firewall allows it",
    )
}

/// On `port`, or one just after it, or any. Only within the runtime.
fn listen(address: Ipv4Addr, port: u16) -> Result<(tokio::net::TcpListener, u16)> {
    let ports = (0..10).filter_map(|step| port.checked_add(step)).chain([0]);
    let addresses: Vec<_> = ports.map(|port| std::net::SocketAddr::from((address, port))).collect();
    let bind = || {
        let listener = std::net::TcpListener::bind(&addresses[..])?;
        listener.set_nonblocking(true)?;
        let port = listener.local_addr()?.port();
        Ok((tokio::net::TcpListener::from_std(listener)?, port))
    };
    bind().map_err(cannot_listen)
}

/// Where a dungeon is in the app.
fn link(file: &str) -> String {
    const UNSAFE: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');
    format!("/d/{}/", utf8_percent_encode(file, UNSAFE))
}

/// What is behind a lock is sound even after a panic, since each action is a transaction.
fn held<T>(lock: &Mutex<T>) -> MutexGuard<'_, T> {
    lock.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Server {
    pub fn start(folder: Folder, port: u16) -> Result<Self> {
        let runtime = Runtime::new().map_err(cannot_listen)?;
        let (listener, port) = runtime.block_on(async { listen(Ipv4Addr::LOCALHOST, port) })?;
        let app = Arc::new(App {
            folder,
            port,
            desks: desk::Desks::default(),
            sharing: Mutex::default(),
        });
        runtime.block_on(async { share::resume(&app) })?;
        Ok(Self { app, listener, runtime })
    }

    pub fn address(&self, file: Option<&str>) -> String {
        format!("http://127.0.0.1:{}{}", self.app.port, file.map_or("/".into(), link))
    }

    /// Shares one dungeon, or else all that there are and will be.
    pub fn share(&self, file: Option<&str>) -> Result<()> {
        let _within = self.runtime.enter();
        held(&self.app.sharing).is_the_default = file.is_none();
        for (name, _) in self.app.folder.dungeons()? {
            if file.is_none_or(|file| file == name) {
                share::switch(&self.app, &name, Some(true))?;
            }
        }
        Ok(())
    }

    /// Each file that is shared, with its link.
    pub fn shared(&self) -> Vec<(String, String)> {
        held(&self.app.sharing).addresses()
    }

    pub fn run(self) -> Result<()> {
        let Self { app, listener, runtime } = self;
        let routes = Router::new()
            .route("/", get(home::page))
            .route("/assets/{name}", get(page::asset))
            .route("/preview", get(recipe::preview))
            .route("/new", post(recipe::create))
            .route("/import", post(home::import).layer(DefaultBodyLimit::max(MOST_IMPORTED)))
            .route("/manage", post(home::manage))
            .route("/tables", get(tables::page))
            .route("/tables/file", post(tables::file))
            .route("/tables/{wish}", post(tables::work))
            .route("/d/{file}/", get(screen::page))
            .route("/d/{file}/view", post(screen::view))
            .route("/d/{file}/import", post(home::import_level))
            .route("/d/{file}/events", get(screen::events))
            .route("/d/{file}/search", get(prepare::search))
            .route("/d/{file}/rolls", post(dialogs::rolls))
            .route("/d/{file}/proposal", post(dialogs::proposal))
            .route("/d/{file}/share", post(share::dialog))
            .route("/d/{file}/export", get(download::export))
            .route("/d/{file}/thumbnail", get(download::thumbnail))
            .nest("/d/{file}/players/", players::routes(players::Pass::File))
            .fallback(page::not_found)
            .layer(DefaultBodyLimit::max(MOST_BYTES))
            .layer(middleware::from_fn_with_state(app.port, guard::referee_only))
            .layer(middleware::map_response(guard::seal))
            .with_state(app.clone());
        std::thread::spawn(move || app.desks.watch(&app.folder.0));
        runtime
            .block_on(async { axum::serve(guard::brisk(listener), routes).await })
            .map_err(cannot_listen)
    }
}
