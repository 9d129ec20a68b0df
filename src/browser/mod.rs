//! The app in a browser's worker, whose store cannot be waited for.
//!
//! The store is the only truth. Each call comes with its catalogue as it now is. The reply is the
//! response, and what must be stored before the page may see it; or it asks for a file, and for the
//! call to be made again. `assets/site/worker.js` is the other half.

mod catalogue;
mod host;
mod storage;

use serde::{Deserialize, Serialize};

use self::catalogue::{Catalogue, FileId};
use self::host::{BrowserHost, Desks, Writing};
use crate::app::{self, Body, HttpMethod, Request, Response};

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

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Verdict {
    /// It is for the whole module.
    Weighty,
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

    /// Answers all but what needs the large libraries.
    pub fn answer_if_light(&mut self, call: &str, body: &[u8]) -> Reply {
        self.answer(call, body, |host, request| app::respond_if_light(host, request))
    }

    /// Answers any call.
    pub fn answer_any(&mut self, call: &str, body: &[u8]) -> Reply {
        self.answer(call, body, |host, request| Some(app::respond(host, request)))
    }

    fn answer(
        &mut self,
        call: &str,
        body: &[u8],
        respond: fn(&BrowserHost, &Request) -> Option<Response<Scratch>>,
    ) -> Reply {
        let refusal = |response| Reply::answering(response, None, Vec::new());
        let Ok(call) = serde_json::from_str::<Call>(call) else {
            return refusal(Response::of_a_fault());
        };
        if body.len() > app::most_bytes(&call.path) {
            return refusal(Response { status: 413, ..Response::of_a_fault() });
        }
        let catalogue = match Catalogue::read(call.catalogue.as_deref()) {
            Ok(catalogue) => catalogue,
            Err(error) => return refusal(Response::refusal(error)),
        };
        let host = BrowserHost::new(&mut self.desks, catalogue, &call);
        let request = Request { method: call.method, path: &call.path, query: &call.query, body };
        let Some(response) = respond(&host, &request) else { return Reply::of(&Verdict::Weighty) };
        if let Some(id) = host.wanted() {
            return Reply::of(&Verdict::Wanting { id });
        }
        let (writing, file) = host.into_writing();
        Reply::answering(response, writing, file)
    }
}
