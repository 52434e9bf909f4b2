//! The words that a pattern starts with. `build.rs` works them out ahead for the built-in catalogue.

use std::collections::BTreeSet;

use regex_syntax::ParserBuilder;
use regex_syntax::hir::literal::Extractor;

/// `None` for a pattern that starts with no fixed words.
pub(crate) type StartingWords = Option<Vec<Vec<u8>>>;

/// Words of which every match starts with one, in either case.
pub(crate) fn starting_words(pattern: &str) -> StartingWords {
    let mut parser = ParserBuilder::new().unicode(false).utf8(false).build();
    let tree = parser.parse(pattern.trim_start_matches("(?i)")).ok()?;
    let starts = Extractor::new().limit_class(3).limit_literal_len(24).limit_total(64).extract(&tree);
    let words: BTreeSet<_> =
        starts.literals()?.iter().map(|literal| literal.as_bytes().to_ascii_lowercase()).collect();
    words.iter().all(|word| !word.is_empty()).then(|| words.into_iter().collect())
}
