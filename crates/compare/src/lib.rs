//! Compares two clusters by meaning, and ranks the differences.
//!
//! `matching` pairs the objects and `fields` finds what differs in a pair. `own_changes` finds what the
//! broken cluster itself shows to be changed. Of the rest, `expected` and `peers` set aside what
//! the inputs prove to be harmless, `hints` marks what only looks so, and `rank` weighs the rest.

mod areas;
mod delta;
mod embedded;
mod expected;
mod fields;
mod findings;
mod found;
mod hints;
mod matching;
mod names;
mod origin;
mod outliers;
mod own_changes;
mod pair;
mod peers;
mod rank;
mod sides;
mod signals;
mod switches;

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use itertools::Itertools;
use mustsee_api::{Diff, Difference, Finding, Progress, SCHEMA, Tier};
use mustsee_bundle::ProgressReporter;
use mustsee_cluster::{Cluster, kinds};
use rustc_hash::{FxHashMap, FxHashSet};

use self::delta::Delta;
pub use self::findings::finding_changes;
use self::matching::Match;
pub use self::pair::{manifest, pair};
use self::peers::Peer;
use self::rank::{Rank, Ranker};
use self::sides::Sides;
pub use self::signals::only_on_broken_side;
use crate::found::{Found, Outcome};

/// Compares `broken` with the first of `working`. A value that another of them has is expected.
/// `findings` are those of `broken`. Events and logs are left to [`only_on_broken_side`].
pub async fn diff(
    working: &[&Cluster],
    broken: &Cluster,
    findings: &[Finding],
    reporter: &dyn ProgressReporter,
) -> Diff {
    let sides = Sides::new([working.first().copied().unwrap_or(broken), broken]);
    let ranker = Ranker::new(&sides, findings);
    let Outcome { mut found, paired, not_comparable, .. } = find(&sides, &ranker, reporter).await;
    let (mut peers, mut warnings) = (Vec::new(), sides.warnings(paired.len()));
    if found.is_empty()
        && !paired.is_empty()
        && sides.clusters[0].now() == broken.now()
        && sides.clusters[0].objects().len() == broken.objects().len()
    {
        warnings.push("The same capture is on both sides, so nothing can differ. Open a working cluster, or another capture.".to_owned());
    }
    for (number, &cluster) in (1..).zip(working).skip(1) {
        let sides = Sides::new([cluster, broken]);
        let outcome = find(&sides, &ranker, reporter).await;
        let own = sides.warnings(outcome.paired.len()).into_iter().filter(|own| own.contains(sides.name(0)));
        warnings.extend(own.map(|own| own.replace(sides.name(0), &format!("working input {number}"))));
        peers.push((Peer::new(outcome), cluster));
    }
    let outliers = sides.clusters.map(outliers::find);
    for found in &mut found {
        outliers::mark(&outliers, found);
        let peers = peers.iter().map(|(peer, cluster)| (peer, matching::would_show(cluster, found.object)));
        peers::mark(&peers.collect_vec(), found);
        hints::mark(&sides, found, ranker.blames(found.object.subject()));
        found.deltas.sort_by_key(|delta| (delta.expected.is_some(), delta.hint.is_some()));
    }
    let ranked = found.into_iter().map(|found| (ranker.rank(&found), found));
    Diff {
        schema: SCHEMA,
        notes: sides.notes(working.len()),
        warnings,
        is_same_cluster: sides.is_same_cluster,
        differences: grouped(&sides, ranked.sorted_by_key(|(rank, _)| (rank.tier, Reverse(rank.score)))),
        not_comparable,
        only_on_broken_side: Vec::new(),
        findings: Vec::new(),
    }
}

async fn find<'c>(sides: &Sides<'c>, ranker: &Ranker<'_>, reporter: &dyn ProgressReporter) -> Outcome<'c> {
    let (matches, not_comparable) = matching::match_objects(sides, |subject| ranker.blames(subject));
    let mut outcome =
        Outcome { found: Vec::new(), paired: Vec::new(), working_keys: FxHashSet::default(), not_comparable };
    let count = matches.len();
    for (done, Match { key, objects, twin }) in matches.into_iter().enumerate() {
        reporter.report(Progress::counting("Comparing objects", done, count)).await;
        outcome.working_keys.extend(objects[0].map(|_| key.clone()));
        let found = match objects {
            [Some(working), Some(broken)] => {
                outcome.paired.push(broken.subject());
                Found::changed(sides, [working, broken], &key)
            }
            [Some(object), None] | [None, Some(object)] => {
                // A further node is expected, unless it is set up unlike its twins.
                let odd_node = twin
                    .filter(|_| {
                        object.kind() == kinds::NODE && objects[1].is_some() && !sides.is_same_cluster
                    })
                    .and_then(|twin| Found::changed(sides, [twin, object], &key))
                    .filter(|found| found.unexpected().next().is_some());
                let lone = Found {
                    objects,
                    object,
                    key,
                    deltas: Vec::new(),
                    twin,
                    expected: None,
                    hint: None,
                    own_change: Default::default(),
                };
                odd_node.or_else(|| Some(lone.marked(sides)))
            }
            [None, None] => None,
        };
        outcome.found.extend(found);
    }
    outcome
}

/// Folds a change that repeats over many objects into its first, and so highest, occurrence.
fn grouped<'c>(sides: &Sides<'_>, ranked: impl Iterator<Item = (Rank, Found<'c>)>) -> Vec<Difference> {
    let ranked = ranked.collect_vec();
    let mut differences: Vec<Difference> = Vec::new();
    let (mut firsts, outlines) = (FxHashMap::default(), ranked.iter().map(outline).collect_vec());
    let counts = outlines.iter().flatten().counts();
    for ((Rank { tier, why, .. }, found), outline) in ranked.into_iter().zip(&outlines) {
        let subject = found.object.subject().clone();
        // Values can be long, so they are read only where another change has the same outline.
        if let Some(outline) = outline.as_ref().filter(|outline| counts[outline] > 1) {
            let neutral = |delta: &Delta| {
                [0, 1].map(|side| Some(sides.names[side].neutral(delta.values[side].as_ref()?).into_owned()))
            };
            match firsts.entry((outline, found.unexpected().map(neutral).collect_vec())) {
                Entry::Vacant(first) => drop(first.insert(differences.len())),
                Entry::Occupied(first) => {
                    differences[*first.get()].also.push(subject);
                    continue;
                }
            }
        }
        differences.push(Difference {
            area: areas::of(&subject),
            subject,
            counterpart: found.counterpart().cloned(),
            change: found.change(),
            tier,
            why,
            fields: found.deltas.into_iter().map(Delta::shown).collect(),
            also: Vec::new(),
        });
    }
    differences
}

/// All that two changes must share to be folded, but for their values. `None` for one that always stands alone.
fn outline<'c>((rank, found): &(Rank, Found<'c>)) -> Option<impl Hash + Eq + use<'c>> {
    (rank.tier != Tier::Expected && !rank.is_blamed).then(|| {
        let paths = found.unexpected().map(|delta| delta.path.clone()).collect_vec();
        // Without fields, only like-named objects are the same change.
        let name = found.key.rsplit('/').next().filter(|_| paths.is_empty()).map(str::to_owned);
        (rank.tier, found.change(), found.object.kind(), name, paths)
    })
}
