//! The cells of one row, and how values are written in them.

use mustsee_api::{Time, shorten};
use mustsee_cluster::Object;

/// Names that start with `+` show only in wide tables, and those with `*` only where `oc` is not being copied.
pub(super) type Cells = Vec<(&'static str, String)>;

pub(crate) fn age(time: Option<Time>, object: Object<'_>) -> String {
    time.map(|time| (object.cluster().now() - time).to_string()).unwrap_or_default()
}

const CELL_CHARACTERS: usize = 600;

pub(super) fn one_line(cell: &str) -> String {
    shorten(cell, CELL_CHARACTERS).replace('\n', " ")
}

/// `oc` ends a cell at its first line break.
pub(super) fn first_line(cell: String) -> String {
    cell.split_once(['\n', '\r']).map(|(first, _)| format!("{first}...")).unwrap_or(cell)
}
