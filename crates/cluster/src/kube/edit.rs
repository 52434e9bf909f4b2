//! Who wrote which fields of an object, and when, as far as `managedFields` reveals it.

use mustsee_base::{Author, Source, Span, Time};

use super::revisions::{item_key, joined};
use crate::cluster::Cluster;
use crate::kinds;
use crate::object::{Field, Object};
use crate::syntax::{Keep, Step};
use crate::value::Value;

/// How the field managers of `kubectl`, `oc`, the web console and common automation start.
const BY_HAND: [&str; 6] = ["kubectl", "oc-", "Mozilla", "OpenAPI-Generator", "ansible", "Terraform"];
/// The same for what applies a person's files: Argo CD, Flux, Helm and ACM.
const GITOPS: [&str; 6] =
    ["argocd", "kustomize-controller", "helm", "Helm", "config-policy-controller", "work-agent"];
/// A manager is named after its program. These words mark the programs that run in every cluster, and operators.
const CONTROLLER_WORDS: [&str; 14] = [
    "operator",
    "controller",
    "manager",
    "kube",
    "openshift",
    "cluster-",
    "daemon",
    "csi-",
    "apiserver",
    "multus",
    "machine",
    "etcd",
    "oauth",
    "console",
];
/// The bootstrap machine writes for a little while after it reports that it is done.
const AFTER_BOOTSTRAP: Span = Span::minutes(2);

/// The latest write of one manager.
pub struct Write<'c> {
    pub object: Object<'c>,
    pub manager: String,
    pub author: Author,
    pub at: Time,
    /// The path and the present value of every field that it owns, which may be more than it last changed.
    pub fields: Vec<(String, String)>,
    index: usize,
}

/// Takes a field manager, or the part of a user agent before its slash.
pub fn is_by_hand(tool: &str) -> bool {
    matches!(tool, "oc" | "oc.exe" | "HashiCorp") || BY_HAND.iter().any(|start| tool.starts_with(start))
}

fn is_gitops(manager: &str) -> bool {
    GITOPS.iter().any(|start| manager.starts_with(start))
}

impl Cluster {
    pub fn installed_at(&self) -> Option<Time> {
        self.version()?.history().next_back()?.ended()
    }

    /// Until bootstrapping ends, `oc` is run by the installer's scripts. Afterwards a person may have stepped in.
    fn is_installers(&self, at: Time) -> bool {
        let bootstrap = self.get(kinds::CONFIG_MAP, "kube-system", "bootstrap").and_then(Object::created);
        self.installed_at().is_some_and(|installed| {
            at <= bootstrap.map_or(installed, |done| installed.min(done + AFTER_BOOTSTRAP))
        })
    }

    fn author(&self, manager: &str, at: Time) -> Author {
        let is_controller =
            || CONTROLLER_WORDS.iter().any(|word| manager.to_ascii_lowercase().contains(word));
        match manager {
            _ if is_by_hand(manager) && self.is_installers(at) => Author::Installer,
            _ if is_by_hand(manager) => Author::Person,
            _ if is_gitops(manager) => Author::GitOps,
            "cluster-version-operator" => Author::Update,
            "olm" | "catalog" => Author::Olm,
            _ if is_controller() || manager.starts_with("olm.") || self.node(manager).is_some() => {
                Author::Controller
            }
            _ => Author::Program,
        }
    }
}

impl<'c> Object<'c> {
    /// The entries of `managedFields` that a person's tool wrote. Each has a `manager` and a `time`.
    pub fn manual_edits(self) -> impl Iterator<Item = Field<'c>> + use<'c> {
        let entries = self.may_have_deliberate_write().then(|| self.at("metadata.managedFields").items());
        entries.into_iter().flatten().filter(move |entry| {
            is_by_hand(entry.get("manager").str())
                && !entry.get("time").time().is_some_and(|at| self.cluster.is_installers(at))
        })
    }

    /// Whether a person or a GitOps controller may have written it. This parses nothing.
    pub fn may_have_deliberate_write(self) -> bool {
        *self.entry.derived.has_deliberate_manager.get_or_init(|| self.names_deliberate_manager())
    }

    /// Every dated entry of `managedFields`. Fields of the status are left out.
    pub fn writes(self) -> Vec<Write<'c>> {
        let whole = self.parse(Keep::Whole);
        let write = |(index, entry): (usize, &Value)| {
            let (manager, at) = (entry.get("manager").str(), Time::parse(entry.get("time").str())?);
            let mut fields = Vec::new();
            add_owned(entry.get("fieldsV1"), &whole, "", &mut fields);
            fields.retain(|(path, _)| !path.is_empty() && path.split(['.', '[']).next() != Some("status"));
            Some(Write {
                object: self,
                manager: manager.to_owned(),
                author: self.cluster.author(manager, at),
                at,
                fields,
                index,
            })
        };
        whole.at("metadata.managedFields").items().iter().enumerate().filter_map(write).collect()
    }

    fn names_deliberate_manager(self) -> bool {
        let text = self.text();
        let mut managers = memchr::memmem::find_iter(text.as_bytes(), b"manager")
            .map(|at| text[at + 7..].trim_start_matches([':', ' ', '"']));
        managers.any(|rest| {
            let manager = rest.split(['\n', '"']).next().unwrap_or_default();
            is_by_hand(manager) || is_gitops(manager)
        })
    }
}

impl Write<'_> {
    pub fn cite(&self) -> Source {
        self.object.cite_path(
            &[
                Step::Key("metadata"),
                Step::Key("managedFields"),
                Step::Index(self.index),
                Step::Key("manager"),
            ],
            "",
        )
    }
}

/// Walks a field set beside the value that it describes.
fn add_owned(set: &Value, value: &Value, path: &str, fields: &mut Vec<(String, String)>) {
    let mut children = set.entries().iter().filter(|(key, _)| key != ".").peekable();
    if children.peek().is_none() {
        return fields.push((path.to_owned(), value.to_string()));
    }
    for (key, inner) in children {
        match key.split_at_checked(2) {
            Some(("f:", name)) => add_owned(inner, value.get(name), &joined(path, name), fields),
            Some(("k:", json)) => {
                let wanted: Value = serde_json::from_str(json).unwrap_or_default();
                let is_it = |item: &&Value| wanted.entries().iter().all(|(key, own)| item.get(key) == own);
                let Some(item) = value.items().iter().find(is_it) else { continue };
                let name = item_key(&[std::slice::from_ref(item)]).map_or("", |key| item.get(key).str());
                add_owned(inner, item, &format!("{path}[{name}]"), fields)
            }
            _ if fields.last().is_some_and(|(last, _)| last == path) => {}
            _ => fields.push((path.to_owned(), value.to_string())),
        }
    }
}
