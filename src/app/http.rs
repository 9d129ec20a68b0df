//! Requests and responses, as plain data.

use std::hash::{DefaultHasher, Hash, Hasher};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::advice::trouble;
use crate::error::{Error, Result};
use crate::words::sentences;

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum HttpMethod {
    Get,
    Post,
}

/// Its path and its query are as they stand in the address.
pub struct Request<'a> {
    pub method: HttpMethod,
    pub path: &'a str,
    pub query: &'a str,
    pub body: &'a [u8],
}

impl Request<'_> {
    /// The last is empty if the path ends in a slash.
    pub(super) fn segments(&self) -> Vec<String> {
        let segments = self.path.split('/').skip(1);
        segments.map(|segment| percent_decode_str(segment).decode_utf8_lossy().into()).collect()
    }

    pub(super) fn query<T: DeserializeOwned>(&self) -> Result<T> {
        serde_urlencoded::from_str(self.query).map_err(not_understood)
    }

    pub(super) fn json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_slice(self.body).map_err(not_understood)
    }
}

/// The query of a request whose body is a file.
#[derive(serde::Deserialize)]
pub(super) struct Upload {
    pub name: String,
}

fn not_understood(_: impl std::error::Error) -> Error {
    Error::new("that was not understood", "check what is in each box, or load this page again")
}

pub struct Response<Scratch> {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Body<Scratch>,
}

pub enum Body<Scratch> {
    Bytes(Vec<u8>),
    /// The host's, to be read from its start.
    Scratch(Scratch),
}

impl<Scratch> Response<Scratch> {
    pub(super) fn of(content_type: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            status: 200,
            headers: vec![("content-type", content_type.into())],
            body: Body::Bytes(bytes.into()),
        }
    }

    pub(super) fn html(page: String) -> Self {
        Self::of("text/html; charset=utf-8", page)
    }

    pub(super) fn json(value: Value) -> Self {
        Self::of("application/json", value.to_string())
    }

    /// A refusal is an ordinary answer, for the page to show.
    pub fn refusal(error: Error) -> Self {
        Self::json(trouble(&error))
    }

    /// For a request that the app never answered.
    pub fn of_a_fault() -> Self {
        Self::refusal(Error::new(
            "Undercroft has a fault, and did not do that",
            "your dungeon is as it was",
        ))
    }

    pub(super) fn kept_for(mut self, seconds: u32) -> Self {
        self.headers.push(("cache-control", format!("max-age={seconds}")));
        self
    }
}

/// Where a dungeon is in the app.
pub fn link(file: &str) -> String {
    const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');
    format!("/d/{}/", utf8_percent_encode(file, UNSAFE))
}

/// Sends the tab to a dungeon's page, which shows the warnings.
pub(super) fn go_to(file: &str, sight: &str, warnings: Vec<String>) -> Value {
    json!({ "go": link(file) + sight, "warnings": sentences(warnings) })
}

/// Stands for something, so that a page can say that it has it already.
pub fn stamp(what: &(impl Hash + ?Sized)) -> String {
    let mut hasher = DefaultHasher::new();
    what.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
