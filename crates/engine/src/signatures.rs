//! A user's own known errors, and the product that their file may describe.

use std::rc::Rc;

use mustsee_signatures::Catalogue;

#[derive(Clone, Default)]
pub struct Signatures(Rc<Catalogue>);

impl Signatures {
    /// Reads a signature file. A bad entry is refused with its line and the reason.
    pub fn parse(text: &str) -> Result<Signatures, String> {
        Catalogue::parse(text).map(|catalogue| Signatures(Rc::new(catalogue)))
    }

    pub fn count(&self) -> usize {
        self.0.entry_count()
    }

    pub(crate) fn shared(&self) -> Rc<Catalogue> {
        self.0.clone()
    }

    pub(crate) fn catalogue(&self) -> &Catalogue {
        &self.0
    }
}
