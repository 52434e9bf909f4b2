//! Secrets that show by their form, or by the name that stands before them.

use mustsee_cluster::pattern;
use regex::{Captures, Regex};

use crate::spans::Span;

/// The end of a name under which a secret is kept. `secretName` and `tokenFile` only point to one.
macro_rules! secret_name {
    () => {
        concat!(
            r"(?i-u:pass(?:word|wd|phrase|code)(?:_?hash)?|[_.-](?:pass|pwd?|key)|\bpwd|\bpsk|secret|token|credentials?",
            r"|(?:api|access|account|secret|private|client|license|routing|service|encryption)_?key(?:_?id)?",
            r"|key-data|\bauth|cookie|dockerconfigjson|dockercfg|\bsig|signature|api_url|webhook_?url)"
        )
    };
}

/// A value in quotes, which may be escaped to any depth or cut short; or a bare word.
macro_rules! value {
    () => {
        r#"(?:\\+"(?<escaped>.*?)(?:\\+"|$)|"(?<double>(?:[^"\\\n]|\\.)*)|'+(?<single>[^'\n]*)|(?<bare>[^\s"'\\]+))"#
    };
}

pub fn is_secret_name(name: &str) -> bool {
    pattern!(concat!(secret_name!(), "$")).is_match(name) && !is_pointer(name)
}

/// The names that end like a secret's, but hold the name of something else.
fn is_pointer(name: &str) -> bool {
    pattern!(
        r"(?i-u)(?:topology|label|public|ssh|host|gpg|sort|cache|partition|taints?(?:\[\d*\])?)[_.-]key$"
    )
    .is_match(name)
}

/// Values that stand for no secret: switches, variables, paths, and what a gather left of one.
pub fn is_placeholder(value: &str) -> bool {
    pattern!(concat!(
        r"^(?:(?i-u:true|false|yes|no|null|nil|none|<nil>|<none>|<?redacted>?|x{3,})|\*+|[|>][-+]?|[{\[].*|\(.*",
        r"|\$[({]\w+[)}].?|\$[A-Z_]+|%[sv]|(?:/[\w.-]+){2,}/?|\d+ bytes long|)$"
    ))
    .is_match(value)
}

pub fn find(text: &str) -> Vec<Span> {
    let mut spans = by_form(text);
    spans.extend(by_name(text));
    spans
}

fn by_form(text: &str) -> Vec<Span> {
    let forms: [&Regex; 7] = [
        // A key's body runs to its closing line, or to the end of a text that was cut.
        pattern!(r"(?s)-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----(.*?)(?:-----END |$)"),
        pattern!(r#"[a-zA-Z]://[^\s/:@"']*:([^\s"]+)@[\w\[]"#),
        pattern!(r#"[a-zA-Z]://(?:[^\s/:@"']*:([^\s/@"…]*[^\s\d/@"…][^\s/@"…]*)…|([\w-]{20,})@)"#),
        pattern!(r#"(?i-u:authorization)\\*["']?[:=] *\[?\\*["']?(?:[A-Za-z]+ )?([\w.~+/=-]{8,})"#),
        pattern!(r"\b(?:[Bb]earer|Basic) +([\w.~+/=-]*[\d~=][\w.~+/=-]*|[\w.~+/=-]{20,})"),
        pattern!(concat!(
            r"(?-u)(sha256~[\w-]+|\beyJ[\w-]{8,}(?:\.[\w-]*){0,2}|\b(?:AKIA|ASIA)[A-Z0-9]{16}\b|\bAIza[\w-]{30,}",
            r"|\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|hvs\.|sk_live_)[\w-]{10,}",
            r"|\$(?:2[aby]|apr1|[156y])\$[\w./$=]{8,}|\{SHA\}[\w+/=]+)"
        )),
        pattern!(
            r"(?-u)hooks\.slack\.com/services/([\w/]+)|\bcurl\b[ -~]*? (?:-u|--user) +[\w.@-]+:([[:graph:]]+)"
        ),
    ];
    let span = |found: Captures<'_>| found.iter().skip(1).flatten().next().map(|secret| secret.range());
    forms.iter().flat_map(|form| form.captures_iter(text)).filter_map(span).collect()
}

fn by_name(text: &str) -> Vec<Span> {
    let assigned = pattern!(concat!(
        r"(?<name>[A-Za-z0-9_.-]*",
        secret_name!(),
        r#")(?<sign>\\*["']?[ \t]*(?:=>|[:=]))[ \t]*"#,
        value!()
    ));
    let flag =
        pattern!(concat!(r"(?:^|\s)(?<name>--[a-z-]*(?:password|token|secret|-key))(?<sign> +)", value!()));
    let variable = pattern!(concat!(
        r#"(?i-u:name)\\*"?: *\\*"?(?<name>[A-Za-z0-9_.-]*"#,
        secret_name!(),
        r#")(?<sign>\\*"?(?:,|\s|\\n)+\\*"?(?i-u:value)\\*"?:) *"#,
        value!()
    ));
    let mut spans = Vec::new();
    for form in [assigned, flag, variable] {
        let mut from = 0;
        // A value that is no secret may hold one, so the search goes on from its start.
        while let Some(found) = form.captures_at(text, from) {
            from = found.name("sign").map_or(text.len(), |sign| sign.end());
            if let Some(span) = named_value(text, &found) {
                from = span.end;
                spans.push(span);
            }
        }
    }
    spans
}

fn named_value(text: &str, found: &Captures<'_>) -> Option<Span> {
    let (name, sign) = (found.name("name")?, &found["sign"]);
    if is_pointer(name.as_str()) {
        return None;
    }
    let Some(bare) = found.name("bare") else {
        let quoted = ["escaped", "double", "single"].iter().find_map(|group| found.name(group))?;
        let is_reference = names_an_object(name.as_str(), quoted.as_str());
        return (!is_placeholder(quoted.as_str()) && !is_reference).then(|| quoted.range());
    };
    let line_start = text[..name.start()].rfind('\n').map_or(0, |newline| newline + 1);
    let is_field = sign == ":" && text[line_start..name.start()].trim_matches([' ', '-']).is_empty();
    if is_field && bare.as_str().starts_with(['|', '>']) {
        return Some(block_below(text, name.start() - line_start, bare.end()));
    }
    let word = bare.as_str().trim_end_matches([',', ';', '}', ']', ')']);
    let is_in_sentence = sign == " " || (sign == ":" && !is_field);
    let is_prose = is_in_sentence && goes_on_with_sentence(name.as_str(), word, &text[bare.end()..]);
    if is_prose || is_placeholder(word) || names_an_object(name.as_str(), word) {
        return None;
    }
    let line_end = text[bare.end()..].find('\n').map_or(text.len(), |newline| bare.end() + newline);
    // A YAML value may have spaces in it.
    let fills_line = is_field || sign.contains('\n');
    Some(bare.start()..if fills_line { line_end } else { bare.start() + word.len() })
}

/// `failed to get token: connection refused` holds no token. After `password:`, a last word may be one.
fn goes_on_with_sentence(name: &str, word: &str, rest: &str) -> bool {
    let plain_word = pattern!(r"^(?:[A-Z]?[a-z]+(?:[/-][a-z]+)*|[A-Z]+|x509|\d{1,3}|--.*)[.:]?$");
    plain_word.is_match(word) && (rest.starts_with(' ') || !pattern!(r"(?i-u)pass|pwd").is_match(name))
}

/// `secret: etcd-client` names a Secret.
pub fn names_an_object(name: &str, value: &str) -> bool {
    pattern!(r"(?i-u)(?:^|pull|tls|serving|cert|credentials?)[_-]?secret$").is_match(name)
        && pattern!(r"^[a-z][a-z0-9]*(?:[./-][a-z0-9]+)+[.:]?$").is_match(value)
}

/// The lines after `from` that are indented further than `indent`: a YAML block scalar.
fn block_below(text: &str, indent: usize, from: usize) -> Span {
    let mut lines = text[from..].split_inclusive('\n');
    let start = from + lines.next().map_or(0, str::len);
    let is_inside = |line: &&str| line.trim().is_empty() || line.len() - line.trim_start().len() > indent;
    let block = &text[start..start + lines.take_while(is_inside).map(str::len).sum::<usize>()];
    start + block.len() - block.trim_start().len()..start + block.trim_end().len()
}
