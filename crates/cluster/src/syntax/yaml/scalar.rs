//! Decodes the scalars that the block reader finds.

use compact_str::CompactString;

use crate::value::Value;

/// A scalar as written, less its quotes or its header.
#[derive(Clone, Copy)]
pub(super) enum Scalar<'t> {
    Plain(&'t str),
    Single(&'t str),
    Double(&'t str),
    Literal { lines: &'t str, indent: usize, chomping: u8 },
}

impl Scalar<'_> {
    pub fn text(self) -> CompactString {
        match self {
            Scalar::Plain(raw) if lacks(raw, [b'\n']) => raw.trim_ascii_end().into(),
            Scalar::Plain(raw) => unfold(raw.trim_ascii_end(), false).into(),
            Scalar::Single(raw) if lacks(raw, [b'\'', b'\n']) => raw.into(),
            Scalar::Single(raw) => unfold(raw, false).replace("''", "'").into(),
            Scalar::Double(raw) if lacks(raw, [b'\\', b'\n']) => raw.into(),
            Scalar::Double(raw) => unfold(raw, true).into(),
            Scalar::Literal { lines, indent, chomping } => unindent(lines, indent, chomping).into(),
        }
    }

    pub fn value(self) -> Value {
        let text = self.text();
        if !matches!(self, Scalar::Plain(_)) {
            return Value::Text(text);
        }
        match text.as_str() {
            "" | "~" | "null" | "Null" | "NULL" => Value::Null,
            "true" | "True" | "TRUE" => Value::Bool(true),
            "false" | "False" | "FALSE" => Value::Bool(false),
            plain => number(plain).unwrap_or(Value::Text(text)),
        }
    }
}

#[inline(always)]
fn lacks<const N: usize>(text: &str, bytes: [u8; N]) -> bool {
    // Without an early exit, the compiler makes this SIMD.
    !text.bytes().fold(false, |has, byte| bytes.iter().fold(has, |has, &wanted| has | (byte == wanted)))
}

fn number(plain: &str) -> Option<Value> {
    matches!(plain.as_bytes().first()?, b'0'..=b'9' | b'-' | b'+' | b'.').then_some(())?;
    let unsigned = plain.trim_start_matches(['-', '+']);
    if !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return None;
    }
    if let Ok(number) = plain.parse::<i64>()
        && (unsigned == "0" || !unsigned.starts_with('0'))
    {
        return Some(Value::Number(number.into()));
    }
    // Rarer spellings are the full parser's to judge.
    let special = ["0x", "0o", "0b", ".inf", ".Inf", ".INF", ".nan", ".NaN", ".NAN"];
    let may_be_number =
        plain.parse::<f64>().is_ok() || special.iter().any(|start| unsigned.starts_with(start));
    let is_one_word = plain.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte));
    (may_be_number && is_one_word).then(|| super::full::parse(plain).ok())?
}

/// The length of the escape at the start of `bytes`, if it is a valid one.
pub(super) fn escape_length(bytes: &[u8]) -> Option<usize> {
    if bytes.get(1) == Some(&b'\n') { Some(2) } else { escape(bytes).map(|(_, length)| length) }
}

fn escape(bytes: &[u8]) -> Option<(char, usize)> {
    let code = |digits: usize| {
        let hex = bytes.get(2..2 + digits)?;
        let code =
            hex.iter().try_fold(0, |code, &digit| Some(code << 4 | char::from(digit).to_digit(16)?))?;
        Some((char::from_u32(code)?, 2 + digits))
    };
    let character = match *bytes.get(1)? {
        b'x' => return code(2),
        b'u' => return code(4),
        b'U' => return code(8),
        b'0' => '\0',
        b'a' => '\x07',
        b'b' => '\x08',
        b't' => '\t',
        b'n' => '\n',
        b'v' => '\x0b',
        b'f' => '\x0c',
        b'r' => '\r',
        b'e' => '\x1b',
        b'N' => '\u{85}',
        b'_' => '\u{a0}',
        b'L' => '\u{2028}',
        b'P' => '\u{2029}',
        same @ (b' ' | b'"' | b'/' | b'\\') => char::from(same),
        _ => return None,
    };
    Some((character, 2))
}

/// Joins wrapped lines: one line break is a space, and each further one a newline.
fn unfold(raw: &str, has_escapes: bool) -> String {
    const BLANKS: [char; 2] = [' ', '\t'];
    let mut text = String::with_capacity(raw.len());
    let mut rest = raw;
    while let Some(at) = memchr::memchr2(b'\n', if has_escapes { b'\\' } else { b'\n' }, rest.as_bytes()) {
        let (before, marked) = rest.split_at(at);
        if has_escapes
            && marked.starts_with('\\')
            && let Some((character, length)) = escape(marked.as_bytes())
        {
            text.push_str(before);
            text.push(character);
            rest = &marked[length..];
            continue;
        }
        let is_escaped = marked.starts_with('\\');
        text.push_str(if is_escaped { before } else { before.trim_end_matches(BLANKS) });
        rest = marked[usize::from(is_escaped)..].trim_start_matches([' ', '\t', '\n']);
        match marked[..marked.len() - rest.len()].matches('\n').count() {
            0 | 1 if is_escaped => {}
            0 | 1 => text.push(' '),
            breaks => text.extend(std::iter::repeat_n('\n', breaks - 1)),
        }
    }
    text + rest
}

fn unindent(lines: &str, indent: usize, chomping: u8) -> String {
    let mut text = String::with_capacity(lines.len());
    for line in lines.split_inclusive('\n') {
        text.push_str(if line.len() > indent { &line[indent..] } else { line.trim_start_matches(' ') });
    }
    let content = text.trim_end_matches('\n').len();
    match chomping {
        b'+' => {}
        b' ' if content > 0 => text.truncate(content + 1),
        _ => text.truncate(content),
    }
    text
}
