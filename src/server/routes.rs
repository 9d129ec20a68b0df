//! Hands each request to the app, off the line; and sends the streams of events, which only a
//! server has.

use std::convert::Infallible;
use std::sync::{Arc, Weak};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{Method, StatusCode, Uri};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use futures_util::{Stream, StreamExt, stream};
use tokio_util::io::ReaderStream;

use super::guard;
use super::host::FolderHost;
use crate::app::{self, Body, Request};

/// It is weak because the host holds the players' routes.
type Hosted = State<Weak<FolderHost>>;
type Respond = fn(&FolderHost, &Request) -> app::Response<std::fs::File>;

pub fn for_the_referee(host: &Arc<FolderHost>, port: u16) -> Router {
    let answer = |host, method, uri, body| answer(app::respond, host, method, uri, body);
    Router::new()
        .route("/d/{file}/events", get(versions))
        .route(
            "/d/{file}/players/events",
            get(|host, Path(file): Path<String>| players_news(host, move |_| Some(file.clone()))),
        )
        .route("/import", post(answer).layer(DefaultBodyLimit::max(app::most_bytes("/import"))))
        .fallback(answer)
        .layer(DefaultBodyLimit::max(app::most_bytes("/")))
        .layer(middleware::from_fn_with_state(port, guard::referee_only))
        .layer(middleware::map_response(guard::seal))
        .with_state(Arc::downgrade(host))
}

pub fn for_the_players(host: Weak<FolderHost>) -> Router {
    Router::new()
        .route(
            "/p/{token}/events",
            get(|host, Path(token): Path<String>| {
                players_news(host, move |host| host.file_shared_as(&token))
            }),
        )
        .fallback(get(|host, method, uri| {
            let respond: Respond = |host, request| {
                app::respond_to_players(host, request, |token| host.file_shared_as(token))
            };
            answer(respond, host, method, uri, Bytes::new())
        }))
        .layer(middleware::map_response(guard::seal))
        .with_state(host)
}

/// For work that may take a while. None if it comes to nothing, or panics.
async fn off_the_line<T: Send + 'static>(
    host: &Weak<FolderHost>,
    work: impl FnOnce(&FolderHost) -> Option<T> + Send + 'static,
) -> Option<T> {
    let host = host.upgrade()?;
    tokio::task::spawn_blocking(move || work(&host)).await.ok()?
}

async fn answer(
    respond: Respond,
    State(host): Hosted,
    method: Method,
    uri: Uri,
    body: Bytes,
) -> Response {
    let method = match method {
        Method::GET | Method::HEAD => app::HttpMethod::Get,
        Method::POST => app::HttpMethod::Post,
        _ => return StatusCode::METHOD_NOT_ALLOWED.into_response(),
    };
    let work = move |host: &FolderHost| {
        let query = uri.query().unwrap_or_default();
        Some(respond(host, &Request { method, path: uri.path(), query, body: &body }))
    };
    let app::Response { status, headers, body } =
        off_the_line(&host, work).await.unwrap_or_else(app::Response::of_a_fault);
    let body = match body {
        Body::Bytes(bytes) => bytes.into(),
        Body::Scratch(file) => axum::body::Body::from_stream(ReaderStream::with_capacity(
            tokio::fs::File::from_std(file),
            1 << 20,
        )),
    };
    let response =
        headers.into_iter().fold(Response::builder().status(status), |response, (name, value)| {
            response.header(name, value)
        });
    response.body(body).unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

/// Tells a referee's tab each version of its file.
async fn versions(State(host): Hosted, Path(file): Path<String>) -> Response {
    let subscribing =
        off_the_line(&host, move |host| Some(host.desk(&file).ok()?.news.subscribe()));
    let Some(mut news) = subscribing.await else { return StatusCode::NOT_FOUND.into_response() };
    news.mark_changed();
    events(stream::unfold(news, |mut news| async move {
        news.changed().await.ok()?;
        let version = news.borrow_and_update().to_string();
        Some((version, news))
    }))
}

/// Says nothing unless what they see has changed, so that not even the referee's bustle shows.
async fn players_news(
    State(host): Hosted,
    file_of: impl Fn(&FolderHost) -> Option<String> + Clone + Send + 'static,
) -> Response {
    let look = move || {
        let host = host.clone();
        let file_of = file_of.clone();
        async move {
            off_the_line(&host, move |host| {
                let desk = host.desk(&file_of(host)?).ok()?;
                let news = desk.news.subscribe();
                Some((news, desk.with(|desk| desk.as_players_see_it(None).map(app::stamp)).ok()?))
            })
            .await
        }
    };
    let Some((mut news, _)) = look().await else { return StatusCode::NOT_FOUND.into_response() };
    news.mark_changed();
    events(stream::unfold((news, String::new(), look), |(mut news, told, look)| async move {
        loop {
            news.changed().await.ok()?;
            let (_, now) = look().await?;
            if now != told {
                return Some((now.clone(), (news, now, look)));
            }
        }
    }))
}

fn events(words: impl Stream<Item = String> + Send + 'static) -> Response {
    let event = |words| Ok::<_, Infallible>(Event::default().data(words));
    Sse::new(words.map(event)).keep_alive(KeepAlive::default()).into_response()
}
