//! Furniture: what a room's row lists, finding room for it, and composing it.

mod compose;
mod furnisher;
mod list;
mod stands;

pub use compose::Setting;
pub use furnisher::Furnisher;
pub use list::{Pieces, furniture};
