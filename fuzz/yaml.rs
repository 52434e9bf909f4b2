//! Where both YAML readers accept a text, they must agree.
#![no_main]

use mustsee_cluster::syntax::{Keep, yaml};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Carriage returns are gone before parsing, and `oc` escapes the other line breaks and the mark.
    if !text.contains(['\r', '\u{85}', '\u{2028}', '\u{2029}', '\u{feff}'])
        && let (Some(quick), Ok(full)) = (yaml::parse_quickly(text, Keep::Whole), yaml::parse_in_full(text))
    {
        assert_eq!(quick, full);
    }
});
