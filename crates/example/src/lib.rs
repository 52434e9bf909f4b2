//! Small made-up clusters: the page's example pair, and the starting point of rule tests.

mod healthy;
pub mod objects;
mod sketch;
mod stories;

pub use healthy::{OLD_RELEASE, RELEASE, healthy};
pub use sketch::{Sketch, ago};
pub use stories::{broken, working};
