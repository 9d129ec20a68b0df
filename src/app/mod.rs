//! The app: a plain function from a request to a response. Whatever keeps the dungeons is its
//! [`Host`]. Its routes are internal, and it holds no rule.

mod advice;
mod assets;
mod choices;
mod controls;
mod days;
mod dealings;
mod dialogs;
mod download;
mod drawing;
mod game;
mod gauges;
mod home;
mod host;
mod http;
mod keeping;
mod maps;
mod page;
mod paste;
mod plan_forms;
mod play;
mod players;
mod prepare;
mod press;
mod reading;
mod recipe;
mod recipe_form;
mod rolling;
mod routes;
mod scene;
mod screen;
mod share;
mod tables;
mod tools;

pub use host::{Desk, Host, Listing};
#[cfg(feature = "cli")]
pub use http::link;
pub use http::{Body, HttpMethod, Request, Response, stamp};
#[cfg(feature = "site")]
pub use routes::respond_at_first;
#[cfg(feature = "cli")]
pub use routes::respond_to_players;
pub use routes::{most_bytes, respond};
