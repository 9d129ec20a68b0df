//! Points and outlines, in hundredths of a square. Whole numbers keep shared walls exact.

mod clip;
mod contour;
mod mesh;
mod outline;
mod point;
mod shapes;
mod sight;
mod walk;
mod wall;

pub use clip::{cut, inset, knitted, merge, overlap};
pub use contour::{DistanceField, simplified};
pub use mesh::tidied;
pub use outline::{Bounds, Outline, distance_to_segment, ring_edges};
pub use point::{Length, Point, SQUARE, bearing, pt};
pub use shapes::{arc, band, circle, rect, regular, ring};
pub use sight::sight;
pub use walk::{thread, walk};
pub use wall::{
    Edge, around, chained, crosses, length_of, middle_of, once_over, shared_walls, without,
};
