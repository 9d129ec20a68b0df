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
mod routes;
mod scene;
mod screen;
mod share;
mod tables;
mod tools;

pub use host::{Desk, Host, Listing};
pub use http::{Body, HttpMethod, Request, Response, link, stamp};
pub use routes::{respond, respond_to_players};
