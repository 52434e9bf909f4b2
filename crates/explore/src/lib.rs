//! Everything in a bundle, a screenful at a time: tables, objects, logs, files and search.

mod files;
mod objects;
mod search;
mod tables;
mod texts;

pub use files::{bytes, contents, folder};
pub use objects::{export, jumps, object};
pub use search::Searcher;
pub use tables::{Tables, topics, unhealthy_first};
pub use texts::{Texts, masked_yaml};
