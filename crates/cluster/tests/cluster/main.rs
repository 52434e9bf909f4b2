//! One binary holds all of this crate's tests, because each further one takes seconds to link.
#![cfg(test)]

mod objects;
mod pasted;
mod real_bundles;
mod yaml;
