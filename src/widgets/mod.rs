//! Pieces that several views share. They know nothing of Kubernetes.

mod controls;
mod export;
mod files;
mod folders;
mod lines;
mod links;
mod palette;
mod scroller;
mod table;
mod theme;

pub use controls::{choice, search_box, toggle};
pub use export::{CopyButton, download};
pub use files::{DropTarget, FileInputs, open_button, open_folder_button};
pub use lines::LineViewer;
pub use links::{evidence, source_link, status, subject_link};
pub use palette::{Palette, focus};
pub use scroller::{Scroller, rows_around};
pub use table::{DataTable, copy_buttons};
pub use theme::ThemeSwitch;
