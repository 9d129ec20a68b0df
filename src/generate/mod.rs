//! The Underworld: a many-levelled dungeon on graph paper.

pub mod commit;
pub mod concept;
mod construction;
pub mod districts;
mod dress;
mod furnish;
mod growth;
pub mod handiwork;
mod lair;
pub mod layout;
mod options;
mod peril;
pub mod plan;
mod revamp;
pub mod roster;
mod rules;
mod sample;
mod sheet;
pub mod stack;
pub mod stock;
pub mod theme;
mod things;
mod traffic;
pub mod tricks;
mod wardrobe;
mod whole;
pub mod work;

pub use districts::District;
pub use growth::Growth;
#[cfg(feature = "app")]
pub use options::LAIR_ROOMS;
pub use options::Underworld;
pub use revamp::{Method, RevampEvent, WayAt, revamp};
pub use rules::Rules;
pub use stock::{WanderingList, aim_maps, expected_worth, restock, steer, wandering_lists};
pub use things::thing_of;
#[cfg(feature = "cli")]
pub use traffic::{OFTEN, SELDOM};
pub use traffic::{forecast, is_worn};
#[cfg(feature = "cli")]
pub use work::STEPS;
