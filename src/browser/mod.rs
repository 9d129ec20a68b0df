//! The app in a browser's worker, whose store cannot be waited for.
//!
//! The store is the only truth. Each call comes with its catalogue as it now is. The reply is the
//! response, and what must be stored before the page may see it; or it asks for a file, and for the
//! call to be made again. `assets/site/worker.js` is the other half.

mod catalogue;
mod host;
mod storage;

use serde::{Deserialize, Serialize};

use self::catalogue::{Catalogue, FileId, Shelf};
use self::host::{BrowserHost, Desks, Writing};
use crate::app::{self, Body, HttpMethod, Request, Response};
use crate::tables::HANDED_OVER;

type Scratch = std::io::Cursor<Vec<u8>>;

#[derive(Deserialize)]
struct Call {
    method: HttpMethod,
    path: String,
    query: String,
    /// None until something has been stored.
    catalogue: Option<String>,
    /// In seconds since 1970.
    now: u64,
    /// For a referee who gives none.
    seed: String,
    /// The store had no room for this call's writing with a backup.
    is_cramped: bool,
}

impl Call {
    fn request<'a>(&'a self, body: &'a [u8]) -> Request<'a> {
        Request { method: self.method, path: &self.path, query: &self.query, body }
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Verdict {
    /// It is for the whole module.
    Passed,
    Wanting {
        id: FileId,
    },
    Answered {
        status: u16,
        headers: Vec<(&'static str, String)>,
        writing: Option<Writing>,
    },
}

/// What came of a call.
pub struct Reply {
    /// JSON.
    pub verdict: String,
    /// The response's.
    pub body: Vec<u8>,
    /// The dungeon file that is to be stored, if there is one.
    pub file: Vec<u8>,
}

impl Reply {
    fn of(verdict: &Verdict) -> Self {
        let verdict = serde_json::to_string(verdict).unwrap_or_default();
        Self { verdict, body: Vec::new(), file: Vec::new() }
    }

    fn answering(response: Response<Scratch>, writing: Option<Writing>, file: Vec<u8>) -> Self {
        let Response { status, headers, body } = response;
        let body = match body {
            Body::Bytes(bytes) => bytes,
            Body::Scratch(scratch) => scratch.into_inner(),
        };
        Self { body, file, ..Self::of(&Verdict::Answered { status, headers, writing }) }
    }
}

/// Takes the text of the built-in packs, as JSON, before any call. False if that is not what it is.
pub fn take_packs(json: &[u8]) -> bool {
    serde_json::from_slice(json).is_ok_and(|texts| HANDED_OVER.set(texts).is_ok())
}

/// Gives `work` a call and its catalogue, unless either must be refused.
fn answer_with(call: &str, body: &[u8], work: impl FnOnce(&Call, Catalogue) -> Reply) -> Reply {
    let refusal = |response| Reply::answering(response, None, Vec::new());
    let Ok(call) = serde_json::from_str::<Call>(call) else {
        return refusal(Response::of_a_fault());
    };
    if body.len() > app::most_bytes(&call.path) {
        return refusal(Response { status: 413, ..Response::of_a_fault() });
    }
    match Catalogue::read(call.catalogue.as_deref()) {
        Ok(catalogue) => work(&call, catalogue),
        Err(error) => refusal(Response::refusal(error)),
    }
}

/// Answers only for the first screen. A module that has nothing but this is a third of the size.
pub fn answer_at_first(call: &str) -> Reply {
    answer_with(call, &[], |call, catalogue| {
        let is_a_newcomer = catalogue.names_on(Shelf::Home).is_empty();
        match app::respond_at_first(&call.request(&[]), &call.seed, is_a_newcomer) {
            Some(response) => Reply::answering(response, None, Vec::new()),
            None => Reply::of(&Verdict::Passed),
        }
    })
}

/// The app, with the dungeon that it has open.
#[derive(Default)]
pub struct Engine {
    desks: Desks,
}

impl Engine {
    /// Takes a file that a reply has asked for.
    pub fn supply(&mut self, id: u32, bytes: Vec<u8>) {
        self.desks.supply(FileId(id), bytes);
    }

    /// Answers any call.
    pub fn answer(&mut self, call: &str, body: &[u8]) -> Reply {
        let reply = answer_with(call, body, |call, catalogue| {
            let host = BrowserHost::new(&mut self.desks, catalogue, call);
            let response = app::respond(&host, &call.request(body));
            if let Some(id) = host.wanted() {
                return Reply::of(&Verdict::Wanting { id });
            }
            let (writing, file) = host.into_writing();
            Reply::answering(response, writing, file)
        });
        self.desks.forget_what_was_supplied();
        reply
    }
}
