//! The vocabulary shared by the engine and its shells: plain data, with no analysis and no I/O.

mod load;
mod subject;
mod time;

pub use load::*;
pub use subject::*;
pub use time::*;
