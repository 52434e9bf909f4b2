//! What the kubelet, the journal or the kernel puts before a program's own line.

use lazy_regex::regex;

#[derive(Clone, Copy, Default)]
pub(super) struct Header<'l> {
    pub transport: Transport,
    /// A journal's line names these.
    pub host: &'l str,
    pub unit: &'l str,
    pub process: &'l str,
    /// The container runtime cut a long line here, and the rest follows.
    pub is_fragment: bool,
    /// The program's line, with its indentation.
    pub body: &'l str,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Transport {
    #[default]
    None,
    /// The time that a kubelet adds to each line of a container's log.
    Kubelet,
    Journal,
    Kernel,
}

impl<'l> Header<'l> {
    pub fn of(line: &'l str) -> Header<'l> {
        let trimmed = line.trim_start();
        let is_iso = trimmed.as_bytes().get(10) == Some(&b'T') && trimmed.as_bytes()[4] == b'-';
        let of_kubelet =
            || Some(Header::of_container(line)).filter(|own| own.transport == Transport::Kubelet);
        // `journalctl -o short-iso` gives no fraction of a second, or an offset after it.
        let is_kubelets = is_iso && trimmed.split(' ').next().is_some_and(|time| time.ends_with('Z'));
        let found = if is_kubelets { of_kubelet() } else { Header::of_journal(trimmed).or_else(of_kubelet) };
        found.or_else(|| Header::of_kernel(trimmed)).unwrap_or(Header { body: line, ..Header::default() })
    }

    /// A rotated log has stream marks after the time.
    pub fn of_container(line: &'l str) -> Header<'l> {
        let is_time = |word: &str| {
            word.len() >= 20
                && word.as_bytes()[10] == b'T'
                && word.as_bytes()[4] == b'-'
                && !word.contains('\t')
        };
        let (first, rest) = line.trim_start().split_once(' ').unwrap_or((line, ""));
        if !is_time(first) {
            return Header { body: line, ..Header::default() };
        }
        let marked = rest.strip_prefix("stdout ").or(rest.strip_prefix("stderr "));
        let (is_fragment, body) = match marked.and_then(|marked| marked.split_at_checked(2)) {
            Some(("F ", body)) => (false, body),
            Some(("P ", body)) => (true, body),
            _ => (false, rest),
        };
        Header { transport: Transport::Kubelet, is_fragment, body, ..Header::default() }
    }

    fn of_journal(line: &'l str) -> Option<Header<'l>> {
        let time = regex!(
            r"^(?:[^ ]+ +[0-9]{1,2} [0-9:.]{8,}|(?:[A-Z][a-z]{2} )?[0-9-]{10}[T ][0-9:.+Z-]{8,}(?: [A-Z]{3,4})?) "
        );
        let (host, rest) = line[time.find(line)?.end()..].split_once(' ')?;
        let (writer, body) = rest.split_once(' ').unwrap_or((rest, ""));
        let writer = writer.strip_suffix(':')?;
        let (unit, process) =
            writer.strip_suffix(']').and_then(|own| own.split_once('[')).unwrap_or((writer, ""));
        let is_made_of = |word: &str, marks: &[u8]| {
            !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || marks.contains(&byte))
        };
        // After an ISO time, two plain words look the same, so there the process ID must be given.
        let is_certain = !line.starts_with(|first: char| first.is_ascii_digit())
            || !process.is_empty()
            || unit == "kernel";
        let transport = if unit == "kernel" { Transport::Kernel } else { Transport::Journal };
        (is_certain && is_made_of(host, b"._<>*-") && is_made_of(unit, b"@._/()-")).then_some(Header {
            transport,
            host,
            unit,
            process,
            is_fragment: false,
            body,
        })
    }

    fn of_kernel(line: &'l str) -> Option<Header<'l>> {
        let time = regex!(r"^\[(?: *[0-9]+\.[0-9]+|[A-Z][a-z]{2} [A-Z][a-z]{2} [0-9: ]+)\] ").find(line)?;
        Some(Header { transport: Transport::Kernel, body: &line[time.end()..], ..Header::default() })
    }
}
