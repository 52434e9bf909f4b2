//! What was done to an object, and by what kind of writer.

crate::words! {
    ChangeAction { Created = "created", Changed = "changed", Deleted = "deleted" }

    Author {
        Person = "person",
        GitOps = "GitOps",
        Olm = "OLM",
        Update = "update",
        Installer = "installer",
        Controller = "controller",
        /// A program that is not known, such as a script.
        Program = "program",
        /// The input does not record who wrote.
        Unknown = "unknown",
    }
}

impl Author {
    pub fn is_deliberate(self) -> bool {
        matches!(self, Author::Person | Author::GitOps)
    }
}
