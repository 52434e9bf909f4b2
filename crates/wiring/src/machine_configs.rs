//! Which MachineConfig puts a file, a unit or a kernel argument on the nodes of a pool.

use itertools::Itertools;
use mustsee_api::LinkKind;
use mustsee_cluster::kube::Pool;
use mustsee_cluster::{Field, Object, kinds};

use crate::hop::Hop;

pub struct Origin<'c> {
    /// `file`, `unit` or `kernel argument`.
    pub kind: &'static str,
    /// Its path, name or text, in the MachineConfig that counts.
    pub item: Field<'c>,
    /// The earlier MachineConfigs that set the same file or unit.
    pub overridden: Vec<Object<'c>>,
}

/// The pools that a MachineConfig is a source of, or is the rendered config of.
pub fn pools_of(config: Object<'_>) -> Vec<Pool<'_>> {
    let is_its = |pool: &Pool<'_>| {
        pool.target().str() == config.name() || source_names(*pool).any(|name| name.str() == config.name())
    };
    config.cluster().pools().filter(is_its).collect()
}

/// Of the collected sources of a pool.
pub fn origins(pool: Pool<'_>) -> Vec<Origin<'_>> {
    let sources =
        source_names(pool).filter_map(|name| pool.0.cluster().get(kinds::MACHINE_CONFIG, "", name.str()));
    // The MCO merges the worker role's configs first, so that those of a custom pool win.
    let is_own_role =
        |config: &Object<'_>| config.label("machineconfiguration.openshift.io/role").str() != "worker";
    let sources = sources.sorted_by_key(|config| (is_own_role(config), config.name())).collect_vec();
    let lists = [
        ("kernel argument", "spec.kernelArguments", ""),
        ("file", "spec.config.storage.files", "path"),
        ("unit", "spec.config.systemd.units", "name"),
    ];
    let of_list = |(kind, path, key): (&'static str, &str, &str)| {
        let items = sources
            .iter()
            .flat_map(|config| config.at(path).items())
            .map(|item| if key.is_empty() { item } else { item.get(key) });
        // Kernel arguments add up, where a later file or unit replaces an earlier one.
        let groups = items.into_group_map_by(|item| (item.str(), key.is_empty().then(|| item.object.name())));
        let origins = groups.into_iter().sorted_by_key(|(name, _)| *name).filter_map(|(_, mut items)| {
            Some(Origin {
                kind,
                item: items.pop()?,
                overridden: items.iter().map(|item| item.object).collect(),
            })
        });
        origins.collect_vec()
    };
    lists.into_iter().flat_map(of_list).collect()
}

/// From each source to the pool, and on to its nodes.
pub(crate) fn of_pool(pool: Pool<'_>) -> Vec<Hop<'_>> {
    let sources = source_names(pool).map(|name| {
        Hop::new(
            &kinds::MACHINE_CONFIG.subject("", name.str()),
            LinkKind::RendersInto,
            Some(pool.0.subject()),
        )
        .citing(name, "")
    });
    let nodes = pool.nodes().map(|node| {
        let (current, hop) =
            (node.daemon("currentConfig"), Hop::between(pool.0, LinkKind::Configures, node.0));
        match current.text() {
            _ if node.is_degraded() => hop
                .broken(format!("Node {} is Degraded: {}", node.0.name(), node.daemon("reason")))
                .citing(node.daemon("state"), ""),
            Some(config) if config == pool.target().str() => hop.citing(current, ""),
            Some(config) => {
                hop.unknown(format!("Node {} is still on {config}", node.0.name())).citing(current, "")
            }
            None => hop.unknown("The input does not show the node's config"),
        }
    });
    sources.chain(nodes).collect()
}

fn source_names<'c>(pool: Pool<'c>) -> impl Iterator<Item = Field<'c>> {
    pool.0
        .at("spec.configuration.source")
        .or(pool.0.at("status.configuration.source"))
        .items()
        .map(|source| source.get("name"))
}
