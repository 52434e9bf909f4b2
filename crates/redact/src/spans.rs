//! Stretches of a text, by byte.

pub type Span = std::ops::Range<usize>;

/// In order, with those that touch made one.
pub fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.retain(|span| !span.is_empty());
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        if touches {
            last.end = last.end.max(next.end);
        }
        touches
    });
    spans
}

/// The text before, between and after merged spans.
pub fn between<'t>(text: &'t str, spans: &[Span]) -> impl Iterator<Item = &'t str> {
    let starts = [0].into_iter().chain(spans.iter().map(|span| span.end));
    let ends = spans.iter().map(|span| span.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| &text[start..end])
}

/// Whether the span is no part of a longer word. An escape such as `\n` or `%2F` ends a word.
pub fn stands_alone(text: &str, span: &Span) -> bool {
    let before = &text.as_bytes()[..span.start];
    let starts_word = match before {
        [.., b'\\', _] | [.., b'%', _, _] | [] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
    };
    starts_word && !text.as_bytes().get(span.end).is_some_and(u8::is_ascii_alphanumeric)
}

/// Puts each text in place of its span. The spans are in order, and apart.
pub fn replaced(text: &str, replacements: impl Iterator<Item = (Span, String)>) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for (span, replacement) in replacements {
        out += &text[done..span.start];
        out += &replacement;
        done = span.end;
    }
    out + &text[done..]
}
