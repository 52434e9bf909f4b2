//! The page's end of the worker.

mod connection;
mod hook;

pub use self::connection::{Client, Pending, Reply};
pub use self::hook::{Answer, use_current_query, use_query};
