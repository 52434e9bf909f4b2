//! Where each kind of input keeps the logs of nodes: must-gathers, Insights archives, CI artifacts, the
//! installer's log bundle and sosreports.

use mustsee_base::folder_start;
use mustsee_bundle::{Bundle, Member};

use crate::layout::Layout;

/// The name given to the bootstrap machine, which is no Node.
pub const BOOTSTRAP: &str = "bootstrap";

#[derive(Clone)]
pub struct NodeLog<'c> {
    pub member: &'c Member,
    /// `None` when the file mixes several nodes, whose lines name their hosts.
    pub node: Option<String>,
    pub writer: Writer<'c>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Writer<'p> {
    /// One systemd unit.
    Unit(&'p str),
    /// Every unit.
    Journal,
    /// Every unit, in a boot before the current one.
    EarlierBoot,
    Kernel,
    /// A container whose log was taken from the node's disk.
    Container(&'p str),
    /// The list of `systemctl --failed`.
    FailedUnits,
}

/// Where a product's gather keeps a log of a node, as its pack says.
pub struct LogPath {
    pattern: regex::Regex,
    kind: LogKind,
}

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogKind {
    Journal,
    Kernel,
    Program,
}

impl LogPath {
    /// `None` unless `pattern` is a regular expression with a group named `node`.
    pub fn new(pattern: &str, kind: LogKind) -> Option<LogPath> {
        let pattern = regex::RegexBuilder::new(pattern).size_limit(1 << 20).build().ok()?;
        pattern.capture_names().any(|name| name == Some("node")).then_some(LogPath { pattern, kind })
    }

    /// The node and the writer of the log at `path`.
    pub fn read<'p>(&self, path: &'p str) -> Option<(&'p str, Writer<'p>)> {
        let found = self.pattern.captures(path)?;
        let writer = match self.kind {
            LogKind::Journal => Writer::Journal,
            LogKind::Kernel => Writer::Kernel,
            LogKind::Program => {
                Writer::Container(found.name("name").map(|name| name.as_str()).or(path.rsplit('/').next())?)
            }
        };
        Some((found.name("node")?.as_str(), writer))
    }
}

/// Journals give a host without its domain.
pub fn short_host(name: &str) -> &str {
    let is_address = name.parse::<std::net::IpAddr>().is_ok();
    name.split('.').next().filter(|_| !is_address).unwrap_or(name)
}

impl<'p> Writer<'p> {
    pub fn name(self) -> &'p str {
        match self {
            Writer::Unit(name) | Writer::Container(name) => name,
            Writer::Journal => "journal",
            Writer::EarlierBoot => "earlier boot",
            Writer::Kernel => "dmesg",
            Writer::FailedUnits => "failed units",
        }
    }
}

/// Whether a journal's line was written on the node.
pub fn is_from_host(line: &str, node: &str) -> bool {
    let short = short_host(node);
    line.contains(short)
        && crate::log::Record::of(line).writer.host.is_some_and(|host| short_host(&host) == short)
}

impl<'c> NodeLog<'c> {
    /// Whether a line of one of the node's logs is the node's own, since some files mix several.
    pub fn has_from(&self, node: &str, line: &str) -> bool {
        self.node.is_some() || is_from_host(line, node)
    }

    /// Whether it comes from a log bundle or a sosreport, which people collect only from a machine in trouble.
    pub fn is_from_node(&self) -> bool {
        let folders = [
            "host_service_logs/",
            "nodes/",
            "static-pods/",
            "machine_config_termination_logs/",
            "config/node/",
        ];
        let path = &self.member.path;
        layout_of(path) == Some(Layout::SosReport)
            || path.contains("var/log/pods/")
            || !folders.iter().any(|folder| path.contains(folder))
    }

    /// For the kubelet's own file of a container: its folder, and how many restarts came before it.
    pub fn run(&self) -> Option<(&'c str, u64)> {
        let (folder, name) = self.member.path.rsplit_once('/')?;
        Some((folder, u64::from(name.split_once(".log")?.0.parse::<u32>().ok()?)))
    }

    pub fn is_of_failed_unit(&self) -> bool {
        self.writer == Writer::FailedUnits || self.member.path.contains("unit-status/")
    }

    /// Such as `kubelet on master-0`.
    pub fn name(&self) -> String {
        let writer = match self.writer {
            Writer::Unit(name) | Writer::Container(name) => name,
            Writer::Journal => "the journal",
            Writer::EarlierBoot => "the journal of an earlier boot",
            Writer::Kernel => "the kernel",
            Writer::FailedUnits => "systemd",
        };
        format!("{writer} on {}", self.node.as_deref().unwrap_or("the nodes"))
    }
}

/// The layout of an input that is made of node logs, if `path` belongs to one.
pub(crate) fn layout_of(path: &str) -> Option<Layout> {
    let is_in = |folder: &str| folder_start(path, &[folder]).is_some();
    match () {
        _ if is_in("sos_commands/") => Some(Layout::SosReport),
        _ if is_in("bootstrap/journals/") || is_in("bootstrap/services/") => Some(Layout::LogBundle),
        _ if path.contains("log-bundle-") && is_in("serial/") => Some(Layout::LogBundle),
        _ => None,
    }
}

/// The folder of the log bundle or sosreport that `path` belongs to, with its slash.
pub(crate) fn root_of(path: &str) -> Option<&str> {
    layout_of(path)?;
    ["sos_commands/", "bootstrap/journals/", "bootstrap/services/", "serial/"]
        .iter()
        .find_map(|start| Some(&path[..path.rfind(start)?]))
}

pub(crate) fn node_log<'c>(bundle: &'c Bundle, member: &'c Member) -> Option<NodeLog<'c>> {
    let path = member.path.trim_end_matches(".gz");
    // Most files of a gather are here, and splitting each path would show in a profile.
    if path.contains("namespaces/") || path.contains("cluster-scoped-resources/") {
        return None;
    }
    let parts: Vec<&str> = path.split('/').collect();
    let unit = |name: &'c str| match name
        .trim_end_matches(".log")
        .trim_end_matches("_service")
        .trim_end_matches(".service")
    {
        "journal" => Writer::Journal,
        name => Writer::Unit(name),
    };
    let container = |name: &'c str| {
        let name = name.strip_suffix(".log")?;
        Some(Writer::Container(name.rsplit_once('-').map_or(name, |(name, _id)| name)))
    };
    let (node, writer) = match parts[..] {
        [.., "host_service_logs", _, name] => (None, unit(name)),
        [.., "nodes", node, "dmesg"] => (Some(node), Writer::Kernel),
        [.., "nodes", node, "journal"] => (Some(node), Writer::Journal),
        [.., "nodes", node, name] if name.ends_with("_logs_kubelet") => (Some(node), Writer::Unit("kubelet")),
        [.., "static-pods", pod, name] => {
            let node = name.rsplit_once("-termination").or(name.rsplit_once("-startup"))?.0;
            (Some(node), Writer::Container(pod))
        }
        [.., "machine_config_termination_logs", node, _]
        | [.., "machine_config_termination_logs", node, _, _] => {
            (Some(node), Writer::Container("machine-config-daemon"))
        }
        [.., "config", "node", "logs", name] => (Some(name.strip_suffix(".log")?), Writer::Journal),
        [.., "control-plane", node, "journals" | "unit-status", name] if name.ends_with(".log") => {
            (Some(node), unit(name))
        }
        [.., "control-plane", node, "containers", name] => (Some(node), container(name)?),
        [.., "control-plane", node, "failed-units.txt"] => (Some(node), Writer::FailedUnits),
        [.., "bootstrap", "journals", name] | [.., "unit-status", name] if name.ends_with(".log") => {
            (Some(BOOTSTRAP), unit(name))
        }
        [.., "bootstrap", "containers" | "pods", name] => (Some(BOOTSTRAP), container(name)?),
        [.., "failed-units.txt"] => (Some(BOOTSTRAP), Writer::FailedUnits),
        [.., "serial", name] => {
            (Some(name.strip_suffix(".log")?.trim_end_matches("-serial")), Writer::Journal)
        }
        [.., "sos_commands" | "sos_strings", _, name]
        | [.., "sos_commands", _, _, name]
        | [.., "sos_commands", _, _, _, name] => {
            let root = &path[..path.rfind("sos_commands/").or(path.rfind("sos_strings/"))?];
            let writer = sos_writer(name.trim_end_matches(".tailed"))?;
            return Some(NodeLog { member, node: Some(sos_host(bundle, root)), writer });
        }
        // The kubelet's own files, which a sosreport copies.
        [.., "var", "log", "pods", _, container, name] if name.contains(".log") => {
            let root = &path[..path.rfind("var/log/pods/")?];
            return Some(NodeLog {
                member,
                node: Some(sos_host(bundle, root)),
                writer: Writer::Container(container),
            });
        }
        _ => return None,
    };
    Some(NodeLog { member, node: node.map(str::to_owned), writer })
}

/// A sosreport names each file after the command that it holds the output of.
fn sos_writer(command: &str) -> Option<Writer<'_>> {
    match command {
        "dmesg" => Some(Writer::Kernel),
        "systemctl_list-units_--failed" => Some(Writer::FailedUnits),
        _ if command.starts_with("crictl_logs_") || command.starts_with("podman_logs_") => {
            command.rsplit('_').next().map(Writer::Container)
        }
        _ if !command.starts_with("journalctl_--no-pager") => None,
        _ if let Some((_, unit)) = command.split_once("_--unit_") => Some(Writer::Unit(unit)),
        _ if command.contains("_--boot_-") => Some(Writer::EarlierBoot),
        // With no boot named, it holds them all.
        _ => (command.ends_with("_--boot") || command == "journalctl_--no-pager").then_some(Writer::Journal),
    }
}

fn sos_host(bundle: &Bundle, root: &str) -> String {
    let stated = bundle
        .find(&format!("{root}sos_commands/host/hostname"))
        .and_then(|file| bundle.text(file).lines(1, 1).pop());
    stated
        .map(|line| line.text.trim().to_owned())
        .filter(|host| !host.is_empty())
        .unwrap_or_else(|| "the node".into())
}
