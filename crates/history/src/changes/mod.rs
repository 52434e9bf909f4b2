//! What was created or written in a stretch of time, by whom, and with which old values.

mod relation;
mod revisions;
mod writes;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use mustsee_api::{
    Author, ChainLink, ChangeAction, ChangedValue, ConfigChange, ConfigChanges, Finding, Progress, Role,
    SCHEMA, Source, Span, Subject, Time, around_difference, count_of,
};
use mustsee_bundle::ProgressReporter;
use mustsee_cluster::kube::FieldEdit;
use mustsee_cluster::{Cluster, Object, kinds};

use self::relation::Troubled;
use crate::Audit;

type Window = RangeInclusive<Time>;

const UNKNOWN: &str = "unknown";
const USUAL_WINDOW: Span = Span::hours(1);
/// Clocks differ, and a condition's time is rounded.
const SKEW: Span = Span::seconds(30);
/// A finding looks further back, since it lists only a few.
const BEFORE_FINDING: Span = Span::hours(6);
const MOST_IN_FINDING: usize = 3;

/// `since` counts back from capture time. Without it, the list covers the hour before the onset or the capture.
pub async fn config_changes(
    cluster: &Cluster,
    findings: &[Finding],
    since: Option<Span>,
    audit: Option<&Audit>,
    reporter: &dyn ProgressReporter,
) -> ConfigChanges {
    let serious = || findings.iter().filter(|finding| finding.role <= Role::Symptom);
    let onset = serious().find_map(|finding| finding.since).filter(|_| !cluster.is_undated());
    let end = cluster.latest_moment();
    let window = match (since, onset) {
        (None, Some(onset)) => onset - USUAL_WINDOW..=(onset + SKEW).min(end),
        _ => (end - since.unwrap_or(USUAL_WINDOW)).max(Time(0))..=end,
    };
    let (mut changes, mut routine) = (updates(cluster, &window), 0);
    let objects = cluster.objects();
    let total = objects.len();
    for (done, object) in objects.enumerate().filter(|(_, object)| object.kind().name != kinds::EVENT.name) {
        reporter.report(Progress::counting("Reading who wrote each object", done, total)).await;
        changes.extend(of_object(object, &window, &mut routine));
    }
    if let Some(audit) = audit {
        add_audited(
            &mut changes,
            audit.changes.as_config_changes(cluster).filter(|change| window.contains(&change.at)),
        );
    }
    let causes = serious().filter(|finding| finding.role == Role::Cause);
    let troubled = Troubled::new(
        cluster,
        causes.flat_map(|cause| cause.chain.iter().map(|link| &link.subject).chain([&cause.subject])),
    );
    changes.iter_mut().for_each(|change| change.is_related = troubled.depends_on(&change.subject));
    changes.sort_by_key(|change| Reverse(change.at));
    let (from, to) = window.into_inner();
    ConfigChanges { schema: SCHEMA, from, to, onset, changes, routine, notes: notes(cluster) }
}

/// For a finding: the changes to what is `troubled`, and then those of people, GitOps, MCPs and updates. It reads few
/// objects and no log, so that a verdict can afford it.
pub fn changes_before<'s>(
    cluster: &Cluster,
    moment: Time,
    troubled: impl Iterator<Item = &'s Subject>,
) -> Vec<ChainLink> {
    let (window, troubled) = (moment - BEFORE_FINDING..=moment, Troubled::new(cluster, troubled));
    let is_read = |object: &Object<'_>| {
        object.kind() == kinds::POOL
            || troubled.depends_on(object.subject())
            || object.may_have_deliberate_write()
    };
    let own = cluster.objects().filter(is_read).flat_map(|object| of_object(object, &window, &mut 0));
    let changes = own
        .chain(updates(cluster, &window))
        .map(|change| ConfigChange { is_related: troubled.depends_on(&change.subject), ..change });
    let is_wide = |change: &ConfigChange| {
        [kinds::POOL.name, kinds::CLUSTER_VERSION.name].contains(&&*change.subject.kind)
    };
    let chosen = changes
        .filter(|change| change.is_related || change.author.is_deliberate() || is_wide(change))
        .sorted_by_key(|change| (!change.is_related, !change.author.is_deliberate(), Reverse(change.at)))
        .take(MOST_IN_FINDING);
    let link = |change: ConfigChange| {
        let text = format!(
            "{}, {} before{}",
            summary(&change),
            moment - change.at,
            if change.is_related { ". It touches what is failing" } else { "" }
        );
        ChainLink { subject: change.subject, text, source: Some(change.source) }
    };
    chosen.sorted_by_key(|change| Reverse(change.at)).map(link).collect()
}

/// Values stay out, because a finding is shared.
fn summary(change: &ConfigChange) -> String {
    let by = if change.by == UNKNOWN { String::new() } else { format!(" by {}", change.by) };
    match (change.action, &change.values[..]) {
        (_, [ChangedValue { new: Some(version), .. }]) if change.fields == [DESIRED_VERSION] => {
            format!("Update to {version} began")
        }
        (ChangeAction::Created, _) => format!("Created{by}"),
        _ if change.fields.is_empty() => format!("Changed{by}"),
        _ if change.fields.len() == 1 => format!("Changed{by} in {}", change.fields[0]),
        _ => format!(
            "Changed{by} in {} and {}",
            change.fields[0],
            count_of(change.fields.len() - 1, "more field")
        ),
    }
}

fn of_object(object: Object<'_>, window: &Window, routine: &mut usize) -> Vec<ConfigChange> {
    let installed = object.cluster().installed_at();
    let mut changes = writes::changes(object, window, routine);
    revisions::add(object, window, &mut changes);
    let count = changes.len();
    // What the installation made is no change, but a person may have stepped in meanwhile.
    changes.retain(|change| Some(change.at) > installed || change.author == Author::Person);
    *routine += count - changes.len();
    changes
}

const DESIRED_VERSION: &str = "status.desired.version";

fn updates(cluster: &Cluster, window: &Window) -> Vec<ConfigChange> {
    let Some(version) = cluster.version() else { return Vec::new() };
    let steps = version.history().rev().tuple_windows();
    steps
        .filter_map(|(before, update)| {
            let at = update.started().filter(|at| window.contains(at))?;
            let edit =
                (DESIRED_VERSION.to_owned(), [before, update].map(|own| Some(own.version().to_owned())));
            let change =
                change(version.0.subject(), at, ChangeAction::Changed, update.0.get("startedTime").cite());
            Some(with_edits(
                ConfigChange { by: "cluster-version-operator".into(), author: Author::Update, ..change },
                vec![edit],
            ))
        })
        .collect()
}

/// An audit log names the user of a write that `managedFields` record too.
fn add_audited(changes: &mut Vec<ConfigChange>, audited: impl Iterator<Item = ConfigChange>) {
    let places: HashMap<_, _> = changes
        .iter()
        .enumerate()
        .map(|(place, own)| ((own.subject.clone(), own.at.whole_seconds()), place))
        .collect();
    for change in audited {
        let second = change.at.whole_seconds();
        match [second, second + Span::seconds(1)]
            .into_iter()
            .find_map(|at| places.get(&(change.subject.clone(), at)))
        {
            Some(&place) => (changes[place].by, changes[place].author) = (change.by, change.author),
            None => changes.push(change),
        }
    }
}

fn notes(cluster: &Cluster) -> Vec<String> {
    let managers = match cluster.objects().any(|object| object.mentions("managedFields")) {
        true => {
            "An object records only the latest write of each manager. Where no old value is given, the fields are all that this manager owns, and it may have changed only one."
        }
        false => {
            "This input has no managedFields, so it shows only what was created or rolled out, and not by whom. An edit of any other object leaves no trace in it."
        }
    };
    let audit = "Deletions and user names stand only in audit logs: `oc adm must-gather -- /usr/bin/gather_audit_logs`.";
    [managers]
        .into_iter()
        .chain(cluster.audit_logs().next().is_none().then_some(audit))
        .map(str::to_owned)
        .collect()
}

pub(crate) fn change(subject: &Subject, at: Time, action: ChangeAction, source: Source) -> ConfigChange {
    ConfigChange {
        at,
        subject: subject.clone(),
        action,
        by: UNKNOWN.into(),
        author: Author::Unknown,
        fields: Vec::new(),
        values: Vec::new(),
        is_related: false,
        source,
    }
}

fn value(path: &str, values: &[Option<String>; 2], is_old_known: bool) -> ChangedValue {
    let is_secret = path.contains("/var/lib/kubelet/config.json") || path.ends_with("passwordHash");
    let [old, new] = if is_secret {
        values.clone().map(|own| own.map(|_| "(not shown)".into()))
    } else {
        around_difference(values.clone())
    };
    ChangedValue { path: path.to_owned(), is_old_known, old, new }
}

fn with_edits(change: ConfigChange, edits: Vec<FieldEdit>) -> ConfigChange {
    let values = edits.iter().map(|(path, values)| value(path, values, true)).collect();
    ConfigChange { values, fields: edits.into_iter().map(|(path, _)| path).collect(), ..change }
}
