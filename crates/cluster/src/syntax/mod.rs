//! YAML and JSON: finding the objects in a file, parsing one, and finding a field's place in its text.

mod document;
mod json;
pub mod yaml;

pub(crate) use self::document::newlines;
pub use self::document::{Document, Found, Keep, Step, Syntax};
use crate::value::Value;

impl Syntax {
    pub fn documents(self, text: &str) -> Vec<Document<'_>> {
        if self == Syntax::Json { json::documents(text) } else { yaml::documents(text) }
    }

    pub fn parse(self, text: &str, keep: Keep) -> Result<Value, String> {
        match self {
            Syntax::Json => serde_json::from_str(text).map_err(|error| error.to_string()),
            Syntax::Yaml => yaml::parse(text, keep, false),
            Syntax::YamlItem => yaml::parse(text, keep, true),
        }
    }

    /// The offset in `text` of the field at `path`, or of the nearest parent that can be found.
    pub fn locate(self, text: &str, path: &[Step<'_>]) -> usize {
        match self {
            Syntax::Json => json::locate(text, path),
            Syntax::Yaml => yaml::locate(text, path),
            Syntax::YamlItem => yaml::locate(text, &[&[Step::Index(0)], path].concat()),
        }
    }
}
