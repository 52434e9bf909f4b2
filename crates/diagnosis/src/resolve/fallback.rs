//! What to say of trouble that no rule accounts for.

use mustsee_api::Confidence;
use mustsee_cluster::kube::Operator;
use mustsee_cluster::{kinds, pattern};

use super::Claim;
use crate::draft::{Draft, Standing};
use crate::graph::{Clue, Fault, Graph, NOT_UPDATED};
use crate::text::{brief, innermost};

pub(super) const DEEPEST_FAILURE: &str = "deepest-failure";
pub(super) const SYMPTOM: &str = "symptom";
/// More guesses than this would be a list of what is red.
const MOST_GUESSES: usize = 3;

pub(crate) const EXPLANATIONS: [(&str, &str); 2] = [
    (
        DEEPEST_FAILURE,
        "Where no rule knows a failure, the walk still ends at the deepest failing object and quotes its \
         innermost error.",
    ),
    (
        SYMPTOM,
        "A failing ClusterVersion, operator or pool. `follows_from` names the cause that accounts for it, \
         and is null if none does.",
    ),
];

/// The deepest failing object under the most basic trouble that `causes` leave unexplained.
pub(super) fn next_cause(graph: &Graph<'_>, causes: &[Claim]) -> Option<Draft> {
    if causes.iter().filter(|cause| cause.rule == DEEPEST_FAILURE).count() >= MOST_GUESSES {
        return None;
    }
    let is_open = |place: usize| causes.iter().all(|cause| !cause.reach.contains(place));
    let open =
        graph.faults.iter().enumerate().filter(|(place, fault)| fault.is_headline() && is_open(*place));
    let leaves = open.map(|(place, _)| &graph.faults[deepest_under(graph, place)]).filter(|leaf| match leaf
        .object
        .kind()
    {
        kinds::CLUSTER_VERSION => false,
        // An operator is its own cause only when nothing else is known, or when its error is no client's.
        kinds::CLUSTER_OPERATOR => {
            causes.is_empty()
                || (leaf.state == "Degraded"
                    && !leaf.says(pattern!(concat!(
                        r"(?i)time(?:d )?out|deadline|refused|unavailable|not ready|not available|waiting",
                        r"|unable to handle|no such host|EOF|route|replica|progress|quorum|missing"
                    ))))
        }
        _ => true,
    });
    let leaf = leaves.min_by_key(|leaf| {
        let is_operator = leaf.object.kind() == kinds::CLUSTER_OPERATOR;
        (
            is_operator,
            is_operator.then(|| (leaf.state == NOT_UPDATED, Operator(leaf.object).run_level())),
            leaf.since,
        )
    })?;
    let object = leaf.object.workload();
    let clue = leaf.clues.iter().find(|clue| matches!(clue, Clue::Log(_))).unwrap_or(&leaf.clues[0]);
    let quote =
        if clue.text().contains(' ') { format!(": {}", innermost(clue.text())) } else { String::new() };
    let target = match object.kind() {
        _ if !object.namespace().is_empty() => format!("ns/{}", object.namespace()),
        kind => format!("{}/{}", kind.plural(), object.name()),
    };
    let is_operator = object.kind() == kinds::CLUSTER_OPERATOR;
    let draft = Draft::new(
        Standing::Cause,
        object.subject(),
        format!("{} is failing ({}){quote}", object.subject(), leaf.state),
    )
    .detail(format!(
        "No rule knows this failure. This is the deepest failing object that the input shows under what is \
         stuck. It says: {}",
        brief(clue.text())
    ))
    .remedy(
        "Start from this error, and compare the object with its twin in a working cluster.",
        "None: this changes nothing.",
    )
    .confidence(if is_operator || quote.is_empty() { Confidence::Possible } else { Confidence::Probable })
    .unproven(format!("oc adm inspect {target}"));
    Some(
        draft
            .since(leaf.since)
            .covering([leaf.subject()])
            .citing([clue.cite_phrase(&innermost(clue.text()))])
            .citing(leaf.clues.iter().map(Clue::cite)),
    )
}

/// The last fault that a breadth-first walk finds, among those that have something to say.
fn deepest_under(graph: &Graph<'_>, start: usize) -> usize {
    let mut seen = rustc_hash::FxHashSet::from_iter([start]);
    let (mut level, mut deepest) = (vec![start], start);
    while !level.is_empty() {
        level = level
            .iter()
            .flat_map(|&place| &graph.links[place])
            .copied()
            .filter(|&place| seen.insert(place))
            .collect();
        let lasting = level.iter().copied().filter(|&place| {
            graph.faults[place].is_lasting && graph.faults[place].object.kind() != kinds::CLUSTER_VERSION
        });
        deepest = lasting
            .min_by_key(|&place| (graph.faults[place].is_headline(), graph.faults[place].since))
            .unwrap_or(deepest);
    }
    deepest
}

pub(super) fn symptom(graph: &Graph<'_>, fault: &Fault<'_>, cause: Option<&Draft>) -> Draft {
    let clue = &fault.clues[0];
    let title = format!("{}: {}{}", fault.subject(), fault.state.to_lowercase(), graph.duration(fault.since));
    let draft = Draft::new(Standing::Cause, fault.subject(), title)
        .since(fault.since)
        .citing([clue.cite()])
        .detail(brief(clue.text()));
    let blames_the_recovered = clue.text().contains("luster operator")
        && graph.faults_of(kinds::CLUSTER_OPERATOR).next().is_none()
        && graph.cluster.has(kinds::CLUSTER_OPERATOR);
    match cause {
        Some(cause) => Draft { remedy: format!("Mend its cause: {}", cause.title), ..draft },
        None if blames_the_recovered => Draft {
            title: "ClusterVersion is failing, but blames operators that have since recovered".into(),
            ..draft
        }
        .remedy(
            "Wait a few minutes for the next pass. If it stays, check that the cluster-version operator is \
             running.",
            "None.",
        )
        .unproven("oc adm inspect clusterversion/version ns/openshift-cluster-version"),
        None => draft
            .remedy(
                "Nothing in the input accounts for this. Mend any cause above first, then look again.",
                "None.",
            )
            .unproven("oc adm must-gather"),
    }
}
