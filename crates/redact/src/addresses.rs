//! Mail, IP and MAC addresses, told by their form.

use std::net::IpAddr;

use lazy_regex::regex;
use regex::Captures;

use crate::placeholders::Placeholders;
use crate::spans::{Span, replaced, stands_alone};

pub fn mask_mail(text: &str, placeholders: &mut Placeholders) -> String {
    let mask = |found: &Captures<'_>| match &found[1] {
        // A systemd unit, such as `getty@tty1.service`.
        "service" | "socket" | "slice" | "timer" => found[0].to_owned(),
        _ => placeholders.of("mail", &found[0]),
    };
    regex!(r"[A-Za-z0-9][A-Za-z0-9._+-]*@(?:[A-Za-z0-9-]+\.)+([A-Za-z]{2,})")
        .replace_all(text, mask)
        .into_owned()
}

pub fn mask_numeric(text: &str, placeholders: &mut Placeholders) -> String {
    let forms = regex!(
        r"(?x)
        (?-u)(?<mac>\b(?:[[:xdigit:]]{2}:){5}[[:xdigit:]]{2}\b)|\d{1,3}(?:\.\d{1,3}){3}|ip-\d{1,3}(?:-\d{1,3}){3}
        |(?:\b[[:xdigit:]]{1,4})?(?:::?[[:xdigit:]]{1,4}){2,7}\b(?:::)?
        |\b[[:xdigit:]]{4}(?::[[:xdigit:]]{1,4})?::(?:[[:xdigit:]]{1,4}\b)?"
    );
    let mask = |found: Captures<'_>| {
        let span = found.get(0)?.range();
        if found.name("mac").is_some() {
            return Some((span, placeholders.of("mac", &found[0])));
        }
        let address: IpAddr = found[0].trim_start_matches("ip-").replace('-', ".").parse().ok()?;
        let is_identifying = !address.is_loopback()
            && !address.is_unspecified()
            && stands_alone(text, &span)
            && !is_version(text, &span);
        is_identifying.then(|| (span, placeholders.of("ip", &address.to_string())))
    };
    replaced(text, forms.captures_iter(text).filter_map(mask))
}

/// Four numbers with dots between them can also be a version.
fn is_version(text: &str, span: &Span) -> bool {
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(12))..span.start];
    text[span.clone()].contains('.')
        && (regex!(r#"(?i-u)(?:[a-z]\.|\d\.|\b(?:version|firmware|release)[:=]? ?"?)$"#).is_match(before)
            || regex!(r"^(?:\.\d+\.|-\d+\.(?:el|rhaos|fc))").is_match(&text[span.end..]))
}
