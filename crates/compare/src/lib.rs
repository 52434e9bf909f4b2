//! Compares two clusters by meaning, and ranks the differences.

mod embedded;
mod fields;
mod matching;
mod names;
mod pair;

use mustsee_api::{Change, Diff, Difference, Finding, Progress, SCHEMA, Tier};
use mustsee_bundle::Pace;
use mustsee_cluster::Cluster;

use self::fields::comparable;
use self::matching::Match;
use self::names::Names;
pub use self::pair::pair;

/// Compares `broken` with the first of `working`.
pub async fn diff(working: &[&Cluster], broken: &Cluster, _: &[Finding], pace: &dyn Pace) -> Diff {
    let clusters = [working.first().copied().unwrap_or(broken), broken];
    let names = clusters.map(Names::learn);
    let (matches, not_comparable) = matching::match_objects(clusters, names.each_ref());
    let mut differences = Vec::new();
    for (done, found) in matches.iter().enumerate() {
        pace.tick(Progress {
            stage: "Comparing".into(),
            done: done as u64,
            total: matches.len() as u64,
            files: 0,
        })
        .await;
        let (object, counterpart, change, fields, is_expected) = match *found {
            Match::Lone { side, object, is_surplus } => {
                (object, None, [Change::OnlyInWorking, Change::OnlyInBroken][side], Vec::new(), is_surplus)
            }
            Match::Pair([working, broken]) => {
                let mut fields = fields::changes(names.each_ref(), &comparable(working), &comparable(broken));
                if fields.is_empty() {
                    continue;
                }
                fields.sort_by_key(|field| field.expected.is_some());
                let is_expected = fields[0].expected.is_some();
                (broken, Some(working.subject().clone()), Change::Changed, fields, is_expected)
            }
        };
        let (tier, why) = if is_expected {
            (Tier::Expected, "It follows from identity, size or time.")
        } else {
            (Tier::Other, "It differs in meaning.")
        };
        differences.push(Difference {
            subject: object.subject().clone(),
            counterpart,
            change,
            tier,
            why: why.into(),
            fields,
            also: Vec::new(),
        });
    }
    differences.sort_by_key(|difference| difference.tier);
    Diff {
        schema: SCHEMA,
        notes: Vec::new(),
        is_same_cluster: false,
        differences,
        not_comparable,
        only_on_broken_side: Vec::new(),
    }
}
