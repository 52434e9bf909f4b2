//! Lays out a timeline: which lanes are shown, and where each bar lies. It draws nothing itself.

mod geometry;
mod rows;

pub use geometry::{AXIS_HEIGHT, LABEL_WIDTH, ROW_HEIGHT, Range, Scale, Shapes, elided, px};
pub use rows::{Row, Sheet};
