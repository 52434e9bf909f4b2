//! Undoes what saving a file by hand does to it. Every line keeps its number.

use std::borrow::Cow;

use crate::pattern;

pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Without a byte-order mark, carriage returns or invalid UTF-8.
pub(crate) fn text(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
    if memchr::memchr(b'\r', bytes).is_some() { text.replace("\r\n", "\n").into() } else { text }
}

/// Blanks the prompts, warnings, prose and code fences that stand around YAML copied from a terminal.
pub(crate) fn without_terminal_lines(text: &str) -> Cow<'_, str> {
    let start =
        pattern!(r"(?m)^(?:apiVersion:|kind:|items:|---)").find(text).map_or(0, |first| first.start());
    // YAML may start with other keys, but not with a sentence or a prompt.
    let is_foreign =
        |line: &str| !line.trim().is_empty() && !pattern!(r"^(?:[ #-]|[a-z][\w./-]*:(?: |$))").is_match(line);
    let start = if text[..start].lines().any(is_foreign) { start } else { 0 };
    let terminal = pattern!(concat!(
        r"(?m)^(?:[$%>](?: .*)?|\[[^\]\n]*\][$#].*|[\w.-]+@[\w.-]+.*[$#%](?: .*)?|PS .*>.*",
        r"|sh-[\d.]+[$#].*|Warning: .*|[WEI]\d{4} .*|Error from server.*|```.*)$"
    ));
    match terminal.replace_all(&text[start..], "") {
        rest if start == 0 => rest,
        rest => ("\n".repeat(text[..start].matches('\n').count()) + &rest).into(),
    }
}
