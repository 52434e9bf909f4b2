//! A command that changes the cluster. None can be made without its risk and the way back.

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub run: String,
    pub risk: String,
    /// How to undo it, or that it cannot be undone.
    pub undo: String,
}

impl Fix {
    /// `None` if the command could not be made, for want of a name.
    pub fn of(run: Option<String>, risk: &str, undo: &str) -> Option<Fix> {
        Some(Fix { run: run?, risk: risk.to_owned(), undo: undo.to_owned() })
    }
}
