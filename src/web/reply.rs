//! Answers: errors as the scripts read them, markup with a stamp, and streams of events.

use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};

use axum::Json;
use axum::http::StatusCode;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::words::{sentence, sentences};

pub fn trouble(error: &Error) -> Value {
    json!({ "error": sentence(&error.to_string()), "hint": sentence(error.plain_hint()) })
}

pub async fn off_the_line<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let done = tokio::task::spawn_blocking(work).await;
    done.unwrap_or_else(|_| {
        Err(Error::new("Undercroft has a fault, and did not do that", "your dungeon is as it was"))
    })
}

/// Does some work that may take a while. A refusal is an ordinary answer, for the page to show.
pub async fn answer<T: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Response {
    off_the_line(work)
        .await
        .map_or_else(|error| Json(trouble(&error)).into_response(), T::into_response)
}

/// The same for an address that a browser goes to by itself.
pub async fn document<T: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Response {
    off_the_line(work).await.map_or_else(
        |error| (StatusCode::NOT_FOUND, super::page::sorry(&error)).into_response(),
        T::into_response,
    )
}

/// Sends the tab to a dungeon's page, which shows the warnings.
pub fn go_to(file: &str, sight: &str, warnings: Vec<String>) -> Json<Value> {
    Json(json!({ "go": super::link(file) + sight, "warnings": sentences(warnings) }))
}

/// Stands for something, so that a page can say that it has it already.
pub fn stamp(what: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    what.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

pub fn events(words: impl Stream<Item = String> + Send + 'static) -> Response {
    let event = |words| Ok::<_, Infallible>(Event::default().data(words));
    Sse::new(words.map(event)).keep_alive(KeepAlive::default()).into_response()
}
