//! A waiting pod against each node, and where the files of a pool come from.

use itertools::Itertools;
use mustsee_api::{Health, LinkTarget, Row, Section};
use mustsee_cluster::kube::{Pod, Pool};
use mustsee_wiring::machine_configs::{Origin, origins};
use mustsee_wiring::placement::{Check, NodeFit, Predicate, Scheduler, is_waiting, refusal};

use super::parts::{table, titled};

pub(super) fn nodes_for(pod: Pod<'_>) -> Option<Section> {
    let fits = is_waiting(pod).then(|| Scheduler::new(pod.0.cluster()).fits(pod, refusal(pod)))?;
    // A predicate that every node passes says nothing.
    let matters = |predicate: &Predicate| {
        fits.nodes.iter().any(|fit| !matches!(fit.checks[*predicate as usize], Check::Passes))
    };
    let is_failed =
        |predicate: &Predicate| fits.nodes.iter().any(|fit| fit.checks[*predicate as usize].is_failure());
    let (failed, hidden): (Vec<_>, Vec<_>) = Predicate::ALL.into_iter().filter(matters).partition(is_failed);
    let row = |fit: &NodeFit<'_>| {
        let cell = |predicate: &Predicate| match fit.checks[*predicate as usize] {
            Check::Passes => "passes".to_owned(),
            Check::Unknown => "unknown".to_owned(),
            Check::Fails { .. } => "FAILS".to_owned(),
        };
        let whys = fit
            .checks
            .iter()
            .filter_map(|check| if let Check::Fails { why, .. } = check { Some(why) } else { None })
            .join("; ");
        let health = match () {
            _ if !whys.is_empty() => Health::Bad,
            _ if fit.checks.iter().all(|check| matches!(check, Check::Passes)) => Health::Good,
            _ => Health::Unknown,
        };
        let cells = [fit.node.0.name().to_owned()].into_iter().chain(failed.iter().map(cell)).chain([whys]);
        Row { target: LinkTarget::Object(fit.node.0.subject().clone()), health, cells: cells.collect() }
    };
    let names = failed.iter().map(|predicate| predicate.name().to_uppercase()).collect_vec();
    let columns =
        ["NODE"].into_iter().chain(names.iter().map(String::as_str)).chain(["MESSAGE"]).collect_vec();
    let note = match () {
        _ if fits.nodes.is_empty() => Some("No node was collected.".to_owned()),
        _ if hidden.is_empty() => None,
        _ => Some(format!(
            "The input does not show enough to check {}.",
            hidden.iter().map(|predicate| predicate.name()).join(", ")
        )),
    };
    let rows = fits.nodes.iter().sorted_by_key(|fit| fit.failures().count()).map(row);
    Some(Section { table: table(&columns, rows), note, ..titled("Nodes that it could run on") })
}

pub(super) fn origins_in(pool: Pool<'_>) -> Option<Section> {
    let row = |Origin { kind, item, overridden }: Origin<'_>| Row {
        target: LinkTarget::File(item.cite()),
        health: Health::Neutral,
        cells: vec![
            item.to_string(),
            kind.to_owned(),
            item.object.name().to_owned(),
            overridden.iter().map(|config| config.name()).join(", "),
        ],
    };
    // What a user added is what a user looks for, and the MCO's own configs sort first.
    let origins = origins(pool).into_iter().sorted_by(|a, b| b.item.object.name().cmp(a.item.object.name()));
    let table = table(&["NAME", "KIND", "MACHINECONFIG", "OVERRIDES"], origins.map(row))?;
    Some(Section {
        table: Some(table),
        ..titled(&format!("Files, units and kernel arguments of {}", pool.0.name()))
    })
}
