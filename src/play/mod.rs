//! The rules of play: a party's moves in each of the three procedures.

pub mod crawl;
pub mod depthcrawl;
pub mod pointcrawl;
pub mod underworld;
