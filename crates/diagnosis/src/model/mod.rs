//! The words that observing, the rules and resolving share.

mod clue;
mod fault;
mod graph;
mod hypothesis;

pub(crate) use self::clue::{Clue, Strength};
pub(crate) use self::fault::{Fault, FaultId, FaultState, Hit};
pub(crate) use self::graph::{Edge, EdgeKind, Graph, Vertex};
pub(crate) use self::hypothesis::{Hypothesis, Impact, Proof, Specificity};
