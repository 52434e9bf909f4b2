//! Writes text as Markdown or plainly, so that nothing in it becomes markup or a line of its own.

use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub enum Markup {
    Markdown,
    Plain,
}

/// The text's pieces, each with whether it stood between backticks.
pub fn pieces(text: &str) -> impl Iterator<Item = (bool, &str)> {
    [false, true].into_iter().cycle().zip(text.split('`'))
}

impl Markup {
    pub fn heading(self, title: &str) -> String {
        match self {
            Markup::Markdown => format!("### {title}"),
            Markup::Plain => title.to_uppercase(),
        }
    }

    /// One line, with its code kept as code.
    pub fn line(self, text: &str) -> String {
        let line = text.split_whitespace().join(" ");
        if self == Markup::Plain {
            return line;
        }
        let piece = |(is_code, piece): (bool, &str)| match piece {
            "" => String::new(),
            _ if is_code => format!("`{piece}`"),
            _ => escaped(piece),
        };
        // Two spans with nothing between them would read as one longer fence.
        pieces(&line.replace("``", "''")).map(piece).collect()
    }

    /// Verbatim lines, as part of a list item.
    pub fn block(self, text: &str) -> String {
        if self == Markup::Plain {
            return text.lines().map(|line| format!("    > {line}")).join("\n");
        }
        let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        [&*fence].into_iter().chain(text.lines()).chain([&*fence]).map(|line| format!("  {line}")).join("\n")
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if "\\*_[]<>#|~&$@".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bundle_text_stays_text_in_markdown() {
        assert_eq!(
            Markup::Markdown.line("<img src=x>\n# ![a](http://h) `oc get <x>`"),
            r"\<img src=x\> \# !\[a\](http\://h) `oc get <x>`"
        );
        assert_eq!(Markup::Markdown.block("```\n<b>"), "  ````\n  ```\n  <b>\n  ````");
    }
}
