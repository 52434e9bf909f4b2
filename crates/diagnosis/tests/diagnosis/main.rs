//! One binary holds all of this crate's tests, because each further one takes seconds to link.
#![cfg(test)]

mod long_lists;
mod progress;
mod properties;
mod real_logs;
mod snapshots;
mod still_true;
mod support;
mod texts;
mod whole;
