//! A reader for the block YAML that Kubernetes tools write, several times faster than a full parser.
//!
//! It gives up on anything else: anchors, tags, flow collections, folded blocks, trailing comments and
//! every error. A differential test holds it equal to the full parser on all that it accepts.

use memchr::memchr2;

use super::scalar::Scalar;
use crate::scan::{next_non_space, next_of};

/// The full parser's own limit.
const MOST_DEPTH: usize = 128;
/// The indentation past the end of the text, and of the root's parent.
const OUTSIDE: isize = -1;

/// Receives a document's structure, in order.
pub(super) trait Sink<'t> {
    fn open(&mut self, is_map: bool);
    fn close(&mut self);
    fn key(&mut self, offset: usize, key: Scalar<'t>);
    fn item(&mut self, offset: usize);
    fn scalar(&mut self, scalar: Scalar<'t>);
}

pub(super) fn read<'t>(text: &'t str, sink: &mut impl Sink<'t>) -> Option<()> {
    let mut reader = Reader { text, bytes: text.as_bytes(), at: 0, line_end: 0, column: 0, depth: 0, sink };
    reader.start_line(0);
    reader.node(OUTSIDE)?;
    (reader.column == OUTSIDE).then_some(())
}

struct Reader<'t, 's, S> {
    text: &'t str,
    bytes: &'t [u8],
    /// The next unread character that is not a space, its column, and the end of its line.
    at: usize,
    column: isize,
    line_end: usize,
    depth: usize,
    sink: &'s mut S,
}

impl<'t, S: Sink<'t>> Reader<'t, '_, S> {
    /// The node that starts here if it is indented past `parent`, and null otherwise.
    fn node(&mut self, parent: isize) -> Option<()> {
        if self.column <= parent {
            self.sink.scalar(Scalar::Plain(""));
            Some(())
        } else if self.is_at(b'-') {
            self.collection(false, Self::item)
        } else if self.is_at(b'?') || self.key_end().is_some() {
            self.collection(true, Self::entry)
        } else {
            // A document marker could end a scalar that is the whole document.
            (parent != OUTSIDE).then_some(())?;
            self.value(parent)
        }
    }

    fn collection(&mut self, is_map: bool, element: fn(&mut Self, isize) -> Option<()>) -> Option<()> {
        let column = self.column;
        self.depth += 1;
        (self.depth < MOST_DEPTH).then_some(())?;
        self.sink.open(is_map);
        while self.column == column && (is_map || self.is_at(b'-')) {
            element(self, column)?;
        }
        self.sink.close();
        self.depth -= 1;
        (self.column <= column).then_some(())
    }

    fn item(&mut self, column: isize) -> Option<()> {
        self.sink.item(self.at);
        self.advance_to(self.at + 1);
        self.node(column)
    }

    fn entry(&mut self, column: isize) -> Option<()> {
        let offset = self.at;
        // Keys over 128 bytes are written as `? key`, then `: value`.
        if self.is_at(b'?') {
            self.advance_to(self.at + 1).then_some(())?;
            let key = self.scalar(column)?;
            self.sink.key(offset, key);
            (self.column == column && self.is_at(b':')).then_some(())?;
            self.advance_to(self.at + 1).then_some(())?;
            return self.node(column);
        }
        let (key, colon) = self.key_end()?;
        self.sink.key(offset, key);
        if self.advance_to(colon + 1) {
            self.value(column)
        } else if self.column == column && self.is_at(b'-') {
            self.collection(false, Self::item)
        } else {
            self.node(column)
        }
    }

    fn value(&mut self, parent: isize) -> Option<()> {
        match self.bytes[self.at..self.line_end].trim_ascii_end() {
            empty @ (b"{}" | b"[]") => {
                self.sink.open(empty == b"{}");
                self.sink.close();
                self.start_line(self.line_end + 1);
            }
            _ => {
                let scalar = self.scalar(parent)?;
                self.sink.scalar(scalar);
            }
        }
        Some(())
    }

    fn scalar(&mut self, parent: isize) -> Option<Scalar<'t>> {
        let start = self.at;
        match self.bytes[start] {
            b'"' | b'\'' => {
                let (scalar, end) = self.quoted(self.bytes.len())?;
                self.line_end = self.end_of_line(end);
                (!self.advance_to(end)).then_some(scalar)
            }
            b'|' => self.literal(parent),
            _ => {
                self.starts_plain().then_some(())?;
                let mut end = self.line_end;
                self.start_line(end + 1);
                while self.column > parent {
                    end = self.line_end;
                    self.start_line(end + 1);
                }
                (self.plain_end(start, end) == end).then(|| Scalar::Plain(&self.text[start..end]))
            }
        }
    }

    /// The quoted scalar that starts here and ends before `limit`, and the offset after it.
    fn quoted(&self, limit: usize) -> Option<(Scalar<'t>, usize)> {
        let (quote, bytes) = (self.bytes[self.at], &self.bytes[..limit]);
        let mut at = self.at + 1;
        loop {
            at += memchr2(quote, b'\\', bytes.get(at..)?)?;
            match (quote, bytes[at], bytes.get(at + 1)) {
                (b'\'', b'\\', _) => at += 1,
                (b'\'', _, Some(b'\'')) => at += 2,
                (b'"', b'\\', _) => at += super::scalar::escape_length(&bytes[at..])?,
                (b'"', ..) => return Some((Scalar::Double(&self.text[self.at + 1..at]), at + 1)),
                _ => return Some((Scalar::Single(&self.text[self.at + 1..at]), at + 1)),
            }
        }
    }

    fn literal(&mut self, parent: isize) -> Option<Scalar<'t>> {
        let (stated, chomping) = match self.bytes[self.at + 1..self.line_end] {
            [] => (None, b' '),
            [sign @ (b'-' | b'+')] => (None, sign),
            [digit @ b'1'..=b'9'] => (Some(digit), b' '),
            [digit @ b'1'..=b'9', sign @ (b'-' | b'+')] => (Some(digit), sign),
            _ => return None,
        };
        let start = (self.line_end + 1).min(self.bytes.len());
        let first = self.spaces_at(start);
        let has_first_line =
            first as isize > parent.max(0) && self.bytes.get(start + first).is_some_and(|&byte| byte > b' ');
        let indent = match stated {
            Some(digit) => parent.max(0) as usize + usize::from(digit - b'0'),
            None => has_first_line.then_some(first)?,
        };
        let mut end = start;
        while end < self.bytes.len() {
            let spaces = self.spaces_at(end);
            if spaces < indent && self.bytes.get(end + spaces) != Some(&b'\n') {
                break;
            }
            end = (self.end_of_line(end + spaces) + 1).min(self.bytes.len());
        }
        self.start_line(end);
        Some(Scalar::Literal { lines: &self.text[start..end], indent, chomping })
    }

    /// The key that starts here, and the offset of its colon.
    #[inline(always)]
    fn key_end(&self) -> Option<(Scalar<'t>, usize)> {
        let (key, end) = if matches!(self.bytes[self.at], b'"' | b'\'') {
            self.quoted(self.line_end)?
        } else {
            self.starts_plain().then_some(())?;
            let end = self.plain_end(self.at, self.line_end);
            (Scalar::Plain(&self.text[self.at..end]), end)
        };
        (self.bytes.get(end) == Some(&b':') && self.is_break(end + 1)).then_some((key, end))
    }

    #[inline(always)]
    fn starts_plain(&self) -> bool {
        match self.bytes[self.at] {
            b'.' => self.column > 0,
            b'-' | b'?' | b':' => !self.is_break(self.at + 1) && self.column > 0,
            b',' | b'[' | b']' | b'{' | b'}' | b'#' | b'&' | b'*' | b'!' | b'|' | b'>' | b'%' | b'@'
            | b'`' => false,
            _ => true,
        }
    }

    fn is_at(&self, indicator: u8) -> bool {
        self.bytes.get(self.at) == Some(&indicator) && self.is_break(self.at + 1)
    }

    fn is_break(&self, offset: usize) -> bool {
        matches!(self.bytes.get(offset), None | Some(b' ' | b'\n'))
    }

    /// Moves to the first character from `offset` on, and says whether that is on the same line.
    fn advance_to(&mut self, offset: usize) -> bool {
        let next = match self.bytes.get(offset..offset + 2) {
            Some([b'\n', _]) => offset,
            Some([b' ', b'!'..=u8::MAX]) => offset + 1,
            _ => offset + self.spaces_at(offset),
        };
        let is_same_line = next < self.line_end;
        if is_same_line {
            self.column += (next - self.at) as isize;
            self.at = next;
        } else {
            self.start_line(self.line_end + 1);
        }
        is_same_line
    }

    /// Moves to the first line from `start` on that is neither blank nor a comment.
    fn start_line(&mut self, mut start: usize) {
        while start < self.bytes.len() {
            self.at = start + self.spaces_at(start);
            self.line_end = self.end_of_line(self.at);
            if self.at < self.line_end && self.bytes[self.at] != b'#' {
                self.column = (self.at - start) as isize;
                return;
            }
            start = self.line_end + 1;
        }
        (self.at, self.line_end, self.column) = (self.bytes.len(), self.bytes.len(), OUTSIDE);
    }

    #[inline(always)]
    fn spaces_at(&self, offset: usize) -> usize {
        next_non_space(self.bytes, offset) - offset
    }

    #[inline(always)]
    fn end_of_line(&self, offset: usize) -> usize {
        next_of(self.bytes, offset, [b'\n'])
    }

    /// How far a plain scalar can reach: to a key's colon, a comment or a tab, or else to `limit`, a line's end.
    #[inline(always)]
    fn plain_end(&self, mut at: usize, limit: usize) -> usize {
        loop {
            at = next_of(self.bytes, at, [b':', b'#', b'\t', b'\n']);
            match self.bytes.get(at) {
                _ if at >= limit => return limit,
                Some(b':') if self.is_break(at + 1) => return at,
                Some(b'#') if self.is_break(at.wrapping_sub(1)) => return at,
                Some(b'\t') => return at,
                _ => at += 1,
            }
        }
    }
}
