//! Takes off what terminals, mail, tickets and CI put around a line.

use std::borrow::Cow;

use lazy_regex::regex;

/// The line as its program wrote it. Indentation is kept, since YAML and tables need it.
pub fn unwrapped(line: &str) -> Cow<'_, str> {
    // No early exit, so that the compiler tests many bytes at a time.
    let is_odd =
        |byte: u8| (byte < b' ') & (byte != b'\t') | (byte == 0xc2) | (byte == 0xe2) | (byte == 0xef);
    let has_entities =
        line.contains('&') && regex!("&(?:quot|amp|lt|gt|nbsp|apos|#x?[0-9a-fA-F]+);").is_match(line);
    if has_entities || line.bytes().fold(false, |any, byte| any | is_odd(byte)) {
        let plain = if has_entities { html_escape::decode_html_entities(line) } else { line.into() };
        let plain = anstream::adapter::strip_str(&plain).to_string();
        let plain = plain
            .replace(['\u{a0}', '\u{202f}', '\u{2007}'], " ")
            .replace(['\r', '\u{200b}', '\u{feff}'], "");
        let plain = plain.replace(['\u{201c}', '\u{201d}'], "\"");
        // The border of a terminal's pane, or of the box that Terraform draws around an error.
        let plain = regex!(r"^ *[│╷╵] ?| *│ *$").replace_all(&plain, "");
        without_marks(&plain).to_owned().into()
    } else {
        without_marks(line).into()
    }
}

fn without_marks(line: &str) -> &str {
    // `cat -n` and `nl` put a line's number in six columns, before a tab.
    let numbered = line.get(..7).filter(|start| start.ends_with('\t') && start.trim().parse::<u32>().is_ok());
    let line = &line[numbered.map_or(0, str::len)..];
    let (first, last) = (line.trim_start().as_bytes().first(), line.trim_end().as_bytes().last());
    if !matches!(first, Some(b'>' | b'`' | b'~' | b'{' | b'[' | b'<'))
        && !matches!(last, Some(b'`' | b'}' | b'>'))
    {
        return line;
    }
    let before = regex!(
        r"(?x)
        ^(?:\ {0,3}>\ ?)*
        # Jenkins' and other CI systems' time.
        (?:\[[0-9T\ -]+:[0-9:.Z]{5,}\]\ )?
        (?:\ *(?:(?:```|~~~)+(?:[a-z-]*\ *$)?|\{(?:code|noformat|quote)(?::[^}]*)?\}|</?(?:pre|code|details)>|`))*"
    );
    let after = regex!(r"(?:```|\{(?:code|noformat|quote)\}|</(?:pre|code|details)>|<br ?/?>)+ *$");
    let rest = &line[before.find(line).map_or(0, |marks| marks.end())..];
    let rest = &rest[..after.find(rest).map_or(rest.len(), |marks| marks.start())];
    rest.trim_end().strip_suffix('`').filter(|inner| inner.matches('`').count() % 2 == 0).unwrap_or(rest)
}
