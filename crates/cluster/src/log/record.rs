//! Takes a log line apart, so that a message reads alike whichever program wrote it.
//!
//! This is the one place that decides whether a line is an error.

use std::borrow::Cow;
use std::sync::LazyLock;

use lazy_regex::regex;

use super::header::{Header, Transport};
use super::message::{json_line, structured, unescaped};
use super::unwrap::unwrapped;
use super::vocabulary::{Words, compile};

/// A dump of a whole object can make a line megabytes long, and its start says what it is.
pub(super) const READ_BYTES: usize = 16 << 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The outermost form: a klog line in a journal is `Journal`.
    pub form: Form,
    pub level: Level,
    pub writer: Writer,
    /// Without headers, field names or escapes.
    pub message: String,
}

/// Who wrote a line, as far as a journal says.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Writer {
    pub host: Option<String>,
    pub unit: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Journal,
    Kernel,
    Klog,
    Json,
    Logrus,
    Ansible,
    /// It starts with a level or a time, as the installer's lines do.
    Leveled,
    Plain,
}

/// The level that the line states, or else the one that its words show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Debug,
    Info,
    Unmarked,
    Warning,
    Error,
    Fatal,
}

/// The offset of something without which no line is a warning or an error. It spares most lines a reading.
pub fn find_trouble(text: &[u8]) -> Option<usize> {
    static MARKS: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        let levels = r"(?-i:[EFW][01][0-9]{3} |ERRO|FATA|SEVERE|ALERT|BUG: |BUG at |Error|Exception)|warn|error|panic|crit|alert\]|emerg";
        compile(&format!("{levels}|{}", Words::Failure.pattern().replace(r"\b", "")))
    });
    MARKS.find(text).map(|found| found.start())
}

impl Form {
    pub fn name(self) -> &'static str {
        match self {
            Form::Journal => "journal",
            Form::Kernel => "kernel log",
            Form::Klog => "klog",
            Form::Json => "JSON log",
            Form::Logrus | Form::Leveled => "log",
            Form::Ansible => "Ansible log",
            Form::Plain => "text",
        }
    }
}

impl Record {
    pub fn of(line: &str) -> Record {
        let line = unwrapped(&line[..line.floor_char_boundary(READ_BYTES)]);
        Record::under(Header::of(&line))
    }

    pub(super) fn under(header: Header<'_>) -> Record {
        let own_time = regex!(
            r"^\[?(?:[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[T ][0-9:.,+Z-]{8,}|[0-9]{2}:[0-9]{2}:[0-9]{2}[.,][0-9]{3})\]?:?[ \t]+"
        );
        let body = header.body.trim();
        let after_time = own_time.find(body).map(|time| &body[time.end()..]);
        let (form, level, message) = read_program_line(
            after_time.unwrap_or(body),
            after_time.is_some() || header.transport == Transport::Kubelet,
        );
        let form = match header.transport {
            Transport::Journal => Form::Journal,
            Transport::Kernel => Form::Kernel,
            _ if after_time.is_some() => form.min(Form::Leveled),
            Transport::Kubelet | Transport::None => form,
        };
        let named = |name: &str| (!name.is_empty()).then(|| name.to_owned());
        let mut record = Record {
            form,
            level,
            writer: Writer { host: named(header.host), unit: named(header.unit) },
            message: unescaped(message.trim()).trim().to_owned(),
        };
        if level == Level::Unmarked {
            record.level = record.level_in_words(header.transport != Transport::None);
        }
        // A retry loop logs its error, and a controller its Warning events, at a level that hides them.
        if level <= Level::Info
            && regex!("(?:[Ee]rror|ERROR|Failed): |type: 'Warning' reason: ").is_match(&record.message)
        {
            record.level = Level::Warning;
        }
        record
    }

    /// A message of an object or of a structured file, which has no level of its own.
    pub fn of_message(message: &str) -> Record {
        let message = unescaped(message).into_owned();
        let record = Record { form: Form::Plain, level: Level::Unmarked, writer: Writer::default(), message };
        Record { level: record.level_in_words(true), ..record }
    }

    pub fn is_error(&self) -> bool {
        self.level >= Level::Error
    }

    /// Whether it is an error, or tells of one at a lower level.
    pub fn reports_failure(&self) -> bool {
        self.is_error() || (self.level != Level::Unmarked && self.has_failure_words())
    }

    fn has_failure_words(&self) -> bool {
        let has_them = |text: &str| {
            Words::Failure.are_in(text) || (self.level == Level::Warning && Words::Reason.are_in(text))
        };
        has_them(&self.message) && has_them(&Words::NoFailure.removed_from(&self.message))
    }

    /// Programs with no logger start the line with a word, or only say what failed.
    fn level_in_words(&self, is_from_program: bool) -> Level {
        let starts = |pattern: &regex::Regex| pattern.is_match(&self.message);
        // People's own sentences say "failed" too.
        let is_machine_made = || {
            let marks = regex!(
                r#"[^ ]: [^ ]|"[^"]+"|[a-z]=[^ ]|^(?:[Ff]ailed|[Uu]nable|[Cc]annot|[Cc]ould not|[Ee]rror) | failed (?:to [a-z]|\([0-9]{3} )"#
            );
            starts(marks) && !is_prose(&self.message)
        };
        match () {
            _ if starts(regex!(
                r#"^(?:panic: |[Ff]atal(?: error)?: |Kernel panic|BUG: |kernel BUG at |Exception in thread "main" )"#
            )) =>
            {
                Level::Fatal
            }
            _ if starts(regex!(
                r"^(?:[Ee]rror(?: from server(?: \([A-Za-z]+\))?)?|[0-9A-Za-z._$]+(?:Error|Exception)): |^Traceback \("
            )) =>
            {
                Level::Error
            }
            _ if starts(regex!(r"^(?:[Ww]arning: |<warn>)")) => Level::Warning,
            _ if starts(regex!(r"^(?:[Ii]nfo: |<info>)")) => Level::Info,
            _ if self.has_failure_words()
                && (is_from_program || self.form != Form::Plain || is_machine_made()) =>
            {
                Level::Error
            }
            _ => Level::Unmarked,
        }
    }
}

/// A chain of wrapped errors is a program's, even where it says "you" or "please".
pub(super) fn is_prose(line: &str) -> bool {
    Words::Prose.are_in(line) && (line.matches(": ").count() < 2 || line.starts_with('|'))
}

/// `follows_time` says that a time stood before `line`, so that it may be the rest of a logger's header.
fn read_program_line(line: &str, follows_time: bool) -> (Form, Level, Cow<'_, str>) {
    let head = &line[..line.floor_char_boundary(300)];
    let leveled = regex!(
        r"(?x)
        ^(?:[0-9][0-9:.,TZe+-]+[\ \t]+)?\[?(?:TRACE|DEBUG?|INFO|NOTICE|WARN(?:ING)?|ERRO(?:R)?|FATAL?|CRITICAL|PANIC|ALERT)
        (?:\[[^\]]*\]|\ ?\]:?|[:!])?[\ \t]+"
    );
    // A zone, a process, a thread or a logger stands before the level, or the level is in brackets.
    let fielded = regex!(
        r"(?x)
        ^(?:(?:[A-Z]{3,4}|\[[^\]]*\]:?|-|[a-z_][0-9A-Za-z_.]*\ -)\ +){1,4}
        (TRACE|DEBUG|LOG|INFO|NOTICE|WARN(?:ING)?|ERROR|SEVERE|FATAL|CRITICAL|PANIC):?\ +
        |^(?:[0-9]+\ )?\[(?i-u:(debug|info|note|notice|warn(?:ing)?|error|crit|alert|emerg))\]\ +"
    );
    let after = |found: regex::Match<'_>| &line[found.end()..];
    if let Some((level, message)) = line.starts_with('{').then(|| json_line(line)).flatten() {
        (Form::Json, level_of(&level), message.into())
    } else if let Some(found) = regex!(r"(?:^|[ :])[IWEF][01][0-9]{3} [^\]]*\] ").find(head) {
        (Form::Klog, level_of(found.as_str().trim_start_matches([' ', ':'])), structured(after(found)))
    } else if let Some(found) = regex!(r#"(?:^|[ :])level="?[A-Za-z]+"? "#).find(head) {
        let level = found.as_str().rsplit('=').next().unwrap_or_default().trim_start_matches('"');
        (Form::Logrus, level_of(level), structured(after(found)))
    } else if let Some(found) = regex!(r"(?:^|\| +)(?:fatal|failed): \[[^\]]+\].*? => ").find(head) {
        let reply = after(found);
        (Form::Ansible, Level::Fatal, json_line(reply).map_or(reply.into(), |(_, message)| message.into()))
    } else if let Some(found) = leveled.find(head) {
        let level = regex!("[A-Z]{4}").find(found.as_str()).map_or("", |level| level.as_str());
        (Form::Leveled, level_of(level), without_logger(after(found)).into())
    } else if let Some(found) = fielded.captures(head).filter(|_| follows_time) {
        let (level, rest) = (
            found.iter().skip(1).flatten().next().map_or("", |level| level.as_str()),
            after(found.get_match()),
        );
        // PostgreSQL, which pads its levels, calls the end of one session fatal.
        let level = if found[0].ends_with("FATAL:  ") { Level::Error } else { level_of(level) };
        (Form::Leveled, level, without_logger(rest).into())
    } else if regex!(r#"^(?:ts|time)=[^ ]+ .*msg=""#).is_match(head) {
        (Form::Logrus, Level::Unmarked, structured(line))
    } else {
        (Form::Plain, Level::Unmarked, line.into())
    }
}

/// Without the process, the thread and the logger's name that follow a level in Java's, Python's and nginx's logs.
fn without_logger(message: &str) -> &str {
    let logger = regex!(
        r"(?x)
        ^(?:[0-9]+\ ---\ (?:\[[^\]]*\]\ +)+|\[[a-z][0-9A-Za-z_$]*\.[0-9A-Za-z_.$]+\]\ +\([^)]*\)\ +|[0-9]+\#[0-9]+:\ (?:\*[0-9]+\ )?|-\ )?
        (?:[a-z][0-9A-Za-z_$]*(?:\.[0-9A-Za-z_$]+)+\ +[-:]\ +)?"
    );
    &message[logger.find(message).map_or(0, |found| found.end())..]
}

fn level_of(level: &str) -> Level {
    match level.bytes().next().map(|first| first.to_ascii_lowercase()) {
        _ if level == "emerg" => Level::Fatal,
        _ if level == "SEVERE" => Level::Error,
        Some(b'f' | b'p' | b'c' | b'a') => Level::Fatal,
        Some(b'e') => Level::Error,
        Some(b'w') => Level::Warning,
        Some(b'd' | b't') => Level::Debug,
        Some(_) => Level::Info,
        None => Level::Unmarked,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_error_reads_alike_in_every_form() {
        let forms = [
            (Form::Klog, r#"2025-03-12T10:00:00.1Z E0312 10:00:00.1   1 a.go:1] sync: secret "x" not found"#),
            (
                Form::Klog,
                r#"E0312 10:00:00.1 1 a.go:1] "Unhandled Error" err="sync: secret \"x\" not found" logger="U""#,
            ),
            (
                Form::Journal,
                r#"Mar 12 10:00:00 w-1 kubenswrapper[9]: E0312 10:00:00.1 9 a.go:1] "sync" err="secret \"x\" not found""#,
            ),
            (Form::Json, r#"{"level":"error","ts":1,"msg":"sync","error":"secret \"x\" not found"}"#),
            (Form::Logrus, r#"time="2025-03-12T10:00:00Z" level=error msg="sync: secret \"x\" not found""#),
            (
                Form::Leveled,
                r#"2025-03-12 10:00:00.123 ERROR 1 --- [main] c.e.Till : sync: secret "x" not found"#,
            ),
            (Form::Leveled, r#"2025-03-12 10:00:00,123 - till - ERROR - sync: secret "x" not found"#),
            (Form::Leveled, r#"2025-03-12 10:00:00.123 UTC [41] ERROR:  sync: secret "x" not found"#),
            (Form::Leveled, r#"2025/03/12 10:00:00 [error] 7#7: *9 sync: secret "x" not found"#),
            (Form::Leveled, r#"10:00:00.123 [main] ERROR c.e.Till - sync: secret "x" not found"#),
            (Form::Logrus, r#"level=error msg=sync: secret "x" not found"#),
            (Form::Leveled, "> \u{1b}[31mERROR\u{1b}[0m sync: secret \"x\" not found"),
            (
                Form::Ansible,
                r#"fatal: [w-1]: FAILED! => {"changed": false, "msg": "sync", "stderr": "secret \"x\" not found"}"#,
            ),
        ];
        for (form, line) in forms {
            let record = Record::of(line);
            assert_eq!((record.form, &*record.message), (form, r#"sync: secret "x" not found"#), "{line}");
            assert!(record.is_error() && find_trouble(line.as_bytes()).is_some(), "{line}");
        }
    }

    #[test]
    fn only_a_journal_names_a_host() {
        assert_eq!(Record::of("Mar  2 10:00:00.1 w-1 kernel: oops").writer.host.as_deref(), Some("w-1"));
        assert_eq!(Record::of("2025-03-12T10:00:00Z cannot open: denied").writer.host, None);
    }

    #[test]
    fn counters_names_and_sentences_report_no_failure() {
        let lines = [
            "7:M 12 Mar 2025 10:00:00.000 * Snapshot read, entries loaded: 90, entries expired: 0.",
            "I0312 10:00:00.1 1 a.go:1] batch done, failed=0 errors=<nil>",
            "I0312 10:00:00.1 1 a.go:1] using label failure-domain.example.com/zone",
            "When it breaks you see: failed to open",
        ];
        lines.iter().for_each(|line| assert!(!Record::of(line).reports_failure(), "{line}"));
        assert!(
            Record::of("I0312 10:00:00.1 1 a.go:1] 0 errors so far, but cannot open it").reports_failure()
        );
    }
}
