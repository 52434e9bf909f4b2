//! Small made-up clusters: the page's examples, and the starting point of rule tests.

mod healthy;
pub mod objects;
mod shop;
mod sketch;
mod stories;

pub use healthy::{OLD_RELEASE, RELEASE, healthy};
pub use shop::shop;
pub use sketch::{Sketch, ago};
pub use stories::{PASTE, after_incident, before_update, broken, working};
