//! The command above a block, which hints at its kind, name and namespace.

use crate::kinds::{self, Kind};
use lazy_regex::regex;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Hint {
    /// The first resource that the command names, as typed.
    pub resource: String,
    pub name: String,
    pub namespace: String,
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
        match client.captures(typed.unwrap_or(line)) {
            Some(found) => {
                Some(Hint::of_arguments(found[1].split(['|', '>', ';']).next().unwrap_or_default()))
            }
            None => typed.map(|_| Hint::default()),
        }
    }

    /// The line with which `kubectl cluster-info dump` starts a container's log.
    pub fn of_dump_marker(line: &str) -> Option<Hint> {
        let pod = line.strip_prefix("==== START logs for ")?.strip_suffix(" ====")?.rsplit(' ').next()?;
        let (namespace, name) = pod.split_once('/')?;
        Some(Hint { resource: "pod".into(), name: name.into(), namespace: namespace.into() })
    }

    fn of_arguments(arguments: &str) -> Hint {
        let (mut hint, mut plain) = (Hint::default(), Vec::new());
        let mut words = arguments.split_whitespace();
        while let Some(word) = words.next() {
            let value = if WITH_VALUE.contains(&word) {
                words.next()
            } else {
                word.split_once('=').map(|(_, value)| value)
            };
            match word.split('=').next() {
                Some("-n" | "--namespace") => hint.namespace = value.unwrap_or_default().to_owned(),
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
            name: if is_name { name.to_owned() } else { String::new() },
            ..hint
        }
    }

    pub fn kind(&self) -> Option<Kind<'static>> {
        kinds::by_resource(&self.resource)
    }
}
