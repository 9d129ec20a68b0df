//! The colours, and the weights of line.

pub const INK: &str = "#1b1a19";

/// Ink that lies on the paper, and not on a floor. A blueprint tells them apart.
pub const LETTERING: &str = "#1b1a18";

pub const PAPER: &str = "#f7f3ea";

pub const FLOOR: &str = "#fff";

pub const GREY: &str = "#d5d3ce";

/// For where the party is, and may go.
pub const ACCENT: &str = "#8a2a1c";

/// Weights of line.
pub const WALL: i32 = 10;

pub const DOOR: i32 = 6;

pub const FURNITURE: f64 = 4.0;

pub const HATCHING: i32 = 3;
