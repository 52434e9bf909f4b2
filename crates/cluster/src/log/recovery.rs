//! Whether a later line says that what an error attempted has succeeded.

use std::sync::LazyLock;

use itertools::Itertools;
use lazy_regex::regex;
use regex::bytes::Regex;

use super::vocabulary::{Words, compile, parse};

/// Forms of one verb agree in this many letters: connect and connected, synchronize and synced.
const STEM_LETTERS: usize = 4;
/// What a message is about stands at its start.
const TOPIC_BYTES: usize = 300;

/// The patterns of each error and its recovery in `recoveries.yaml`.
static PAIRS: LazyLock<Vec<[Regex; 2]>> = LazyLock::new(|| {
    let file = parse(include_str!("recoveries.yaml"));
    file.items().iter().map(|pair| ["error", "success"].map(|key| compile(pair.get(key).str()))).collect()
});

/// What a message is about.
pub(super) struct Topic {
    /// The indexes of the pairs in which it has a part.
    pairs: Vec<usize>,
    /// The stem of what an error attempted, or of each word of a success that is in the past tense.
    verbs: Vec<String>,
    names: Vec<String>,
    /// The stems of its other words.
    nouns: Vec<String>,
}

/// Whether the message says that something worked, and not that it will, or did not.
pub(super) fn is_success(message: &str) -> bool {
    Words::Success.are_in(message) && !is_denied(message)
}

pub(super) fn is_denied(message: &str) -> bool {
    regex!(r"(?i-u)\b(?:not|no|never|until|waiting|will|whether|if)\b|n't\b").is_match(message)
}

/// The first name in quotes, or the pod of a kubelet's line.
pub(super) fn about(line: &str, message: &str) -> String {
    let pod = || line.split_once(" pod=\"")?.1.split('"').next();
    let quoted =
        || regex!(r#"[ /]"[a-z0-9][a-z0-9./-]*""#).find(head(message)).map(|name| &name.as_str()[1..]);
    pod().or_else(quoted).unwrap_or_default().trim_matches('"').to_owned()
}

impl Topic {
    pub fn of_error(message: &str) -> Topic {
        let attempt = regex!(
            r"(?ix-u)\b(?:(?:failed|unable|error\ trying)\ to|cannot|can't|could\ not|couldn't)\ ([a-z]+)
            |\b(?:error|failed)\ (?:when\ |while\ )?([a-z]+)ing\b|\b([a-z]+)\ (?:to\ [a-z0-9.:/-]+\ )?(?:failed|refused|timed\ out)"
        );
        // The outermost attempt is the program's own. Those that it wraps are a library's.
        let found = attempt.captures(head(message));
        let verb = found.as_ref().and_then(|found| found.iter().skip(1).flatten().next());
        let end = verb.map_or(0, |verb| verb.end());
        let clause = head(message);
        let clause = &clause[..clause[end..].find(": ").map_or(clause.len(), |colon| end + colon)];
        Topic::new(message, 0, clause, verb.map(|verb| stem(verb.as_str())).into_iter().collect())
    }

    pub fn of_success(message: &str) -> Topic {
        // "Pull succeeded" has its verb in no tense.
        let done = regex!(
            r"(?i-u)\b(?:re)?([a-z]+ed)\b|\b([a-z]+) (?:[!-~]+ ){0,2}?(?:succeeded|successful|established)\b"
        );
        let verbs = done.captures_iter(head(message)).flat_map(|found| {
            [stem(&found[0]), found.get(1).map(|verb| stem(verb.as_str())).unwrap_or_default()]
        });
        let outcomes = regex!(r"(?i-u)\b(?:succeeded|successful(?:ly)?|established)\b").is_match(message);
        let words = head(message).split(' ').filter(|_| outcomes).map(stem);
        Topic::new(message, 1, head(message), verbs.chain(words).collect())
    }

    fn new(message: &str, side: usize, clause: &str, verbs: Vec<String>) -> Topic {
        let is_mark = |letter: char| !letter.is_ascii_alphanumeric() && !"-._".contains(letter);
        let words = clause
            .split(is_mark)
            .map(|word| word.trim_matches(['-', '.', '_']))
            .filter(|word| word.len() > 2);
        let is_name = |word: &&str| {
            word.contains(['-', '.'])
                || word.bytes().any(|byte| byte.is_ascii_digit())
                || clause.contains(&format!("\"{word}\""))
        };
        let (names, plain): (Vec<_>, Vec<_>) = words.partition(is_name);
        let filler = regex!(
            "(?i-u)^(?:the|for|with|from|and|any|was|has|been|now|(?:err|fail|could|succe)[a-z]*|unable|cannot|not|when|while|after|again)$"
        );
        let nouns = plain.into_iter().filter(|word| !filler.is_match(word)).map(stem);
        Topic {
            pairs: PAIRS.iter().positions(|pair| pair[side].is_match(message.as_bytes())).collect(),
            // A duration or a count names nothing.
            names: names
                .into_iter()
                .filter(|name| {
                    !regex!("^[0-9.]+[a-z]{0,2}$").is_match(name) || name.matches('.').count() == 3
                })
                .map(str::to_owned)
                .collect(),
            nouns: nouns.filter(|noun| side == 1 || !verbs.contains(noun)).collect(),
            verbs,
        }
    }

    /// Whether `success` is of the same thing as this error.
    pub fn is_made_good_by(&self, success: &Topic) -> bool {
        let shares = |own: &[String], other: &[String]| own.iter().any(|word| other.contains(word));
        let is_paired = self.pairs.iter().any(|pair| success.pairs.contains(pair));
        if !is_paired && !shares(&self.verbs, &success.verbs) {
            return false;
        }
        match (&self.names[..], &success.names[..]) {
            // Two pods of one namespace share a name, so one side must name nothing that the other does not.
            ([_, ..], [_, ..]) => {
                let is_within =
                    |own: &[String], other: &[String]| own.iter().all(|name| other.contains(name));
                is_within(&self.names, &success.names)
                    || is_within(&success.names, &self.names)
                    || (is_paired && success.names.last().is_some_and(|name| self.names.contains(name)))
            }
            _ => is_paired || self.nouns.is_empty() || shares(&self.nouns, &success.nouns),
        }
    }
}

fn head(message: &str) -> &str {
    &message[..message.floor_char_boundary(TOPIC_BYTES)]
}

fn stem(word: &str) -> String {
    word.chars().take(STEM_LETTERS).collect::<String>().to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recovers(error: &str, success: &str) -> bool {
        is_success(success) && Topic::of_error(error).is_made_good_by(&Topic::of_success(success))
    }

    #[test]
    fn each_listed_pair_matches_its_sample() {
        for pair in parse(include_str!("recoveries.yaml")).items() {
            let [error, success] = ["error", "success"].map(|key| pair.get("sample").get(key).str());
            assert!(recovers(error, success) && !pair.get("upstream").is_empty(), "{error}");
        }
    }

    #[test]
    fn a_success_ends_only_an_error_of_the_same_verb_and_thing() {
        let cases = [
            ("failed to connect to the database: refused", "Connected to database", true),
            ("failed to connect to the database: refused", "Connected to cache", false),
            ("connection to db-1.shop refused", "connection to db-1.shop established", true),
            (r#"Failed to pull image "till:2": timeout"#, r#"Successfully pulled image "till:2""#, true),
            (r#"Failed to pull image "till-a": timeout"#, r#"Successfully pulled image "till-b""#, false),
            (r#"Failed to mount volume "data-1": busy"#, r#"Successfully attached volume "data-1""#, false),
            ("unable to register node w-1", "node w-1 is not registered", false),
            (r#"error when evicting pods/"a-1" -n "big-shop""#, "Evicted pod big-shop/b-1", false),
        ];
        for (error, success, is_ended) in cases {
            assert_eq!(recovers(error, success), is_ended, "{error} / {success}");
        }
    }
}
