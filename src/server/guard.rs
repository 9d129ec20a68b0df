//! What keeps other sites out of the app, and users' text from running in it.

use std::net::SocketAddr;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::serve::{Listener, ListenerExt};

/// Only attributes may hold style, which the maps need for blending.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr \
    'unsafe-inline'; font-src data:; img-src 'self' data: blob:; connect-src 'self'; form-action \
    'self'; base-uri 'none'; frame-ancestors 'none'";

fn is_the_referees(request: &Request, port: u16) -> bool {
    let header =
        |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let host = header("host").unwrap_or_default();
    let is_ours = ["127.0.0.1", "localhost"]
        .iter()
        .any(|name| host == format!("{name}:{port}") || port == 80 && host == *name);
    let is_from_us =
        header("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    // Another site may link to a page, but not fetch or embed anything.
    let is_a_visit = request.method().is_safe() && header("sec-fetch-dest") == Some("document");
    let is_embedded =
        header("sec-fetch-site").is_some_and(|site| site.ends_with("-site")) && !is_a_visit;
    is_ours && is_from_us && !is_embedded
}

pub async fn referee_only(State(port): State<u16>, request: Request, next: Next) -> Response {
    if is_the_referees(&request, port) {
        return next.run(request).await;
    }
    (
        StatusCode::FORBIDDEN,
        format!("Undercroft answers only its own pages. Open http://127.0.0.1:{port}/\n"),
    )
        .into_response()
}

pub async fn seal(mut response: Response) -> Response {
    let headers = [
        ("content-security-policy", POLICY),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "same-origin"),
        ("cross-origin-resource-policy", "same-origin"),
        ("cache-control", "no-store"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A short answer is sent at once, and does not wait for more.
pub fn brisk(listener: tokio::net::TcpListener) -> impl Listener<Addr = SocketAddr> {
    listener.tap_io(|stream| drop(stream.set_nodelay(true)))
}
