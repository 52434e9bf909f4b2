//! The command above a block, which hints at its kind, name and namespace.

use crate::kinds::{self, Kind};
use lazy_regex::regex;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Hint {
    /// The first resource that the command names, as typed.
    pub resource: String,
    pub name: String,
    pub namespace: String,
    /// It asks for every object of its kind, in one namespace or in all, and nothing filters its output.
    pub is_whole: bool,
    pub is_of_all_namespaces: bool,
    /// The machine that the prompt names.
    pub host: String,
}

/// Flags whose value is the next word.
const WITH_VALUE: [&str; 12] = [
    "-n",
    "--namespace",
    "-o",
    "--output",
    "-c",
    "--container",
    "-l",
    "--selector",
    "-u",
    "--context",
    "--kubeconfig",
    "--tail",
];

impl Hint {
    /// What follows the prompt, if the line starts with one.
    pub fn typed(line: &str) -> Option<&str> {
        let prompt = regex!(
            r"(?x)
            ^(?:(?:\([^\ )]+\)\ )?(?:\[[^\]]*@[^\]]*\]|[0-9A-Za-z._-]+@[0-9A-Za-z._-]+[^$\#%]*|(?:ba)?sh-[0-9.]+|[~/][^\ ]*\ ?)[$\#%]
            |\$|%|❯|➜\ +[^\ ]+|(?:PS\ )?[A-Z]:\\[^>]*>)(?:\ +|$)|^(?:PS\ )?[A-Z]:\\[^>]*>"
        );
        Some(&line.trim()[prompt.find(line.trim())?.end()..])
    }

    /// `None` when the line is no command.
    pub fn of(line: &str) -> Option<Hint> {
        let (line, typed) = (line.trim(), Hint::typed(line));
        let client = regex!(
            "^(?:[#>+$] *)?(?:sudo |watch )?(?:[^ ]*/)?(?:oc|kubectl|omc|omg|k)(?:\\.exe)? \
             ((?:-[^ ]+ (?:[^ ]+ )?)*(?:get|describe|logs|adm|debug|apply|create|delete|version|cluster-info)(?: .*)?)$"
        );
        let hint = match client.captures(typed.unwrap_or(line)) {
            Some(found) => {
                let arguments = found[1].split(['|', '>', ';']).next().unwrap_or_default();
                let hint = Hint::of_arguments(arguments);
                Hint { is_whole: hint.is_whole && arguments.len() == found[1].len(), ..hint }
            }
            None => typed.map(|_| Hint::default())?,
        };
        let host = regex!("^[^ ]*@([0-9A-Za-z.-]+)").captures(line);
        Some(Hint { host: host.map(|host| host[1].to_owned()).unwrap_or_default(), ..hint })
    }

    /// The line with which `kubectl cluster-info dump` starts a container's log.
    pub fn of_dump_marker(line: &str) -> Option<Hint> {
        let pod = line.strip_prefix("==== START logs for ")?.strip_suffix(" ====")?.rsplit(' ').next()?;
        let (namespace, name) = pod.split_once('/')?;
        Some(Hint {
            resource: "pod".into(),
            name: name.into(),
            namespace: namespace.into(),
            ..Hint::default()
        })
    }

    fn of_arguments(arguments: &str) -> Hint {
        let (mut hint, mut plain, mut is_filtered) = (Hint::default(), Vec::new(), false);
        let mut words = arguments.split_whitespace();
        while let Some(word) = words.next() {
            let value = if WITH_VALUE.contains(&word) {
                words.next()
            } else {
                word.split_once('=').map(|(_, value)| value)
            };
            match word.split('=').next() {
                Some("-n" | "--namespace") => hint.namespace = value.unwrap_or_default().to_owned(),
                Some("-A" | "--all-namespaces") => hint.is_of_all_namespaces = true,
                Some(flag) if flag.starts_with("-l") || flag.ends_with("-selector") => is_filtered = true,
                _ if word.starts_with('-') => {}
                _ => plain.push(word),
            }
        }
        let (resource, name) = match plain[..] {
            ["get" | "describe" | "logs", target, ..] if target.contains('/') => {
                target.split_once('/').unwrap_or_default()
            }
            ["get" | "describe", resource, name] => (resource, name),
            ["get" | "describe", resource, ..] => (resource, ""),
            ["logs", name, ..] => ("pod", name),
            ["adm", "node-logs", name, ..] => ("node", name),
            _ => ("", ""),
        };
        // A shell variable names nothing.
        let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte));
        Hint {
            resource: resource.to_owned(),
            is_whole: !is_filtered
                && matches!(plain[..], ["get" | "describe", kind] if !kind.contains(['/', ','])),
            name: if is_name { name.to_owned() } else { String::new() },
            ..hint
        }
    }

    pub fn kind(&self) -> Option<Kind<'static>> {
        kinds::by_resource(&self.resource)
    }
}
