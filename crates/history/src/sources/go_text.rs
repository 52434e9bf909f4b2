//! Go's `%q` strings, which allow escapes that JSON does not.

/// The string that `text` starts with, and what follows it.
pub(super) fn quoted(text: &str) -> Option<(String, &str)> {
    let mut rest = text.strip_prefix('"')?;
    let mut bytes = Vec::new();
    loop {
        let (plain, marked) = rest.split_at(rest.find(['"', '\\'])?);
        bytes.extend_from_slice(plain.as_bytes());
        if let Some(after) = marked.strip_prefix('"') {
            return Some((String::from_utf8_lossy(&bytes).into_owned(), after));
        }
        let escape = marked[1..].chars().next()?;
        let digits = match escape {
            'x' => 2,
            'u' => 4,
            'U' => 8,
            _ => 0,
        };
        let end = 1 + escape.len_utf8() + digits;
        let code = || u32::from_str_radix(marked.get(2..end)?, 16).ok();
        match escape {
            // One byte, which may be part of a character.
            'x' => bytes.push(code()? as u8),
            'u' | 'U' => {
                bytes.extend_from_slice(char::from_u32(code()?)?.encode_utf8(&mut [0; 4]).as_bytes())
            }
            _ => bytes.push(*b"\x07\x08\x0c\n\r\t\x0b\\\"".get("abfnrtv\\\"".find(escape)?)?),
        }
        rest = marked.get(end..)?;
    }
}

/// The string that follows the first `key`, as in `Name:"etcd"`.
pub(super) fn quoted_after(text: &str, key: &str) -> Option<String> {
    Some(quoted(text.split_once(key)?.1)?.0)
}

#[cfg(test)]
pub(super) mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    pub fn seeded() -> ProptestConfig {
        ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::with_cases(1000)
        }
    }

    pub fn quote(text: &str) -> String {
        let escape = |character: char| match character {
            '"' | '\\' => format!("\\{character}"),
            '\n' => "\\n".into(),
            '\x0b' => "\\v".into(),
            '\0'..' ' => format!("\\x{:02x}", u32::from(character)),
            '\u{10000}'.. => format!("\\U{:08x}", u32::from(character)),
            _ => character.to_string(),
        };
        format!("\"{}\"", text.chars().map(escape).collect::<String>())
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_text_is_read_back(text in "(?s).{0,40}", rest in ".{0,8}") {
            let whole = quote(&text) + &rest;
            prop_assert_eq!(quoted(&whole), Some((text, rest.as_str())));
        }

        #[test]
        fn what_is_left_of_any_input_is_its_end(text in "\"[\\\\xuU\"é0f]{0,12}") {
            prop_assert!(quoted(&text).is_none_or(|(_, rest)| text.ends_with(rest)));
        }
    }
}
