//! The rules of play: what the three procedures share, and then each one's own moves.

mod bands;
pub mod crawl;
pub mod depthcrawl;
mod meeting;
pub mod pointcrawl;
pub mod treasure;
pub mod underworld;
