//! The Warning events about one object as episodes. Its status outranks them, and so does a later event.

use mustsee_base::{Span, Time};

use super::episode::{Ending, Episode, Persistence, State};
use crate::kinds;
use crate::kube::{Event, Pod};
use crate::object::Object;

/// The kubelet and the controllers repeat a warning within these times, while its cause lasts.
const KUBELET_REPEATS: Span = Span::minutes(30);
const CONTROLLERS_REPEAT: Span = Span::hours(1);
/// A container that is started in a crash loop is backed off again well within this long.
const RAN_ON: Span = Span::minutes(15);
/// A condition follows the first warning by no more than this.
const BEFORE_CONDITION: Span = Span::minutes(15);

/// The steps of a pod's start. The first three are taken once for the whole pod, and in this order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Step {
    Schedule,
    Volumes,
    Sandbox,
    Pull,
    Create,
    Run,
}

/// `events` are all that are about `object`, Normal ones too. `failing_since` is when its status turned bad.
/// `newest_event` is the time of the latest one in its namespace.
pub fn event_episodes<'c>(
    object: Object<'c>,
    events: &[Event<'c>],
    failing_since: Option<Time>,
    newest_event: Option<Time>,
) -> Vec<Episode<'c>> {
    let (warnings, normal): (Vec<Event<'c>>, Vec<Event<'c>>) =
        events.iter().partition(|event| event.is_warning());
    // Only the newest of each reason can end a warning, which keeps this linear.
    let newest = |events: &[Event<'c>]| {
        let mut newest: Vec<Event<'c>> = events.to_vec();
        newest.sort_by_cached_key(|event| {
            (event.reason(), quoted(*event), std::cmp::Reverse(event.last_seen()))
        });
        newest.dedup_by_key(|event| (event.reason(), quoted(*event)));
        newest.sort_by_cached_key(|event| std::cmp::Reverse(event.last_seen()));
        newest.truncate(200);
        newest
    };
    let later = [newest(&normal), newest(&warnings)].concat();
    // The kubelet drops most events of a noisy pod, so any of a step's warnings shows that it still fails.
    let last_of_step = |warning: Event<'c>| {
        let is_of_step =
            |other: &&Event<'c>| step_of(**other).is_some_and(|step| Some(step) == step_of(warning));
        let others = later.iter().filter(|other| other.is_warning()).filter(is_of_step);
        others.chain([&warning]).filter_map(|event| event.last_seen()).max()
    };
    let episode = |warning: Event<'c>| {
        let success = later.iter().find(|other| shows_success(**other, warning));
        let ending = success
            .map(|success| Ending::Succeeded(success.cite_words("")))
            .or_else(|| ending_by_status(object, warning, failing_since))
            .or_else(|| ending_by_silence(object, warning, last_of_step(warning), newest_event));
        Episode::of_event(warning, ending.map_or(State::Ongoing(Persistence::Stated), State::Ended))
    };
    warnings.into_iter().map(episode).collect()
}

fn step_of(event: Event<'_>) -> Option<Step> {
    let is_of_image = || event.message().contains("ImagePull") || event.message().contains(" pull");
    Some(match event.reason() {
        "FailedScheduling" | "Scheduled" => Step::Schedule,
        "FailedMount" | "FailedAttachVolume" | "FailedMapVolume" | "NetworkNotReady" => Step::Volumes,
        "FailedCreatePodSandBox" | "FailedCreatePodContainer" | "AddedInterface" => Step::Sandbox,
        "Pulling" | "Pulled" | "InspectFailed" | "ErrImageNeverPull" => Step::Pull,
        "Failed" | "BackOff" if is_of_image() => Step::Pull,
        "Failed" | "Created" | "Started" => Step::Create,
        "BackOff" | "Unhealthy" | "ProbeError" => Step::Run,
        _ => return None,
    })
    .filter(|_| event.about().is_some_and(|about| about.kind == kinds::POD.name))
}

/// The first name in quotes, which is the image's or the volume's.
fn quoted(event: Event<'_>) -> &str {
    event.message().split('"').nth(1).unwrap_or_default()
}

/// Whether `other` came after `warning`, and shows that the step which failed has since passed.
fn shows_success(other: Event<'_>, warning: Event<'_>) -> bool {
    let is_later = other.last_seen() > warning.last_seen();
    let is_same_thing = || quoted(warning).is_empty() || quoted(warning) == quoted(other);
    let is_same_container = || {
        let container = |event: Event<'_>| event.0.at("involvedObject.fieldPath").to_string();
        container(warning) == container(other)
    };
    match (warning.reason(), other.reason(), step_of(warning)) {
        // Ages in a table are rounded, and a later step cannot come first.
        (.., Some(step)) if step <= Step::Sandbox && step_of(other) > Some(step) => {
            other.last_seen() >= warning.last_seen()
        }
        ("FailedScheduling", "Scheduled", _) => other.last_seen() >= warning.last_seen(),
        (_, "Pulled", Some(Step::Pull)) => is_later && is_same_thing() && is_same_container(),
        ("BackOff", "Started", Some(Step::Run)) => {
            let has_run_on =
                other.last_seen().is_some_and(|started| other.0.cluster().now() - started > RAN_ON);
            let pod = warning.about().and_then(|pod| other.0.cluster().find(&pod));
            has_run_on
                && other.last_seen() >= warning.last_seen()
                && pod.is_some_and(|pod| pod.at("status").is_empty())
        }
        (_, "Started", Some(Step::Create)) => is_later && is_same_container(),
        ("ProvisioningFailed", "ProvisioningSucceeded", _)
        | ("SyncLoadBalancerFailed", "EnsuredLoadBalancer", _)
        | ("UpdateLoadBalancerFailed", "UpdatedLoadBalancer", _) => is_later,
        ("FailedAttachVolume", "SuccessfulAttachVolume", _) => is_later && is_same_thing(),
        (failure, success, _) => {
            let action =
                |reason: &str, outcome: &str| reason.contains(outcome).then(|| reason.replace(outcome, ""));
            let done = action(success, "Successful").or(action(success, "Succeeded"));
            is_later && done.is_some() && action(failure, "Failed") == done
        }
    }
}

fn ending_by_status(object: Object<'_>, warning: Event<'_>, failing_since: Option<Time>) -> Option<Ending> {
    let (step, seen, pod) = (step_of(warning), warning.last_seen(), Pod(object));
    let has_run_since = || {
        let running = pod.containers().map(|container| container.status.at("state.running"));
        running.filter(|running| !running.value.is_null()).any(|running| {
            running.get("startedAt").time().zip(seen).is_none_or(|(started, seen)| started >= seen)
        })
    };
    let has_recovered = match step {
        Some(Step::Schedule) => !pod.node_name().is_empty(),
        Some(Step::Volumes | Step::Sandbox) => has_run_since(),
        // The events of one second have no order, so only a count of its pods shows that a retry worked.
        None if warning.reason() == "FailedCreate" => {
            let creator = warning
                .about()
                .and_then(|about| object.cluster().find(&about))
                .filter(|own| own.shows("status"));
            let has_its_pods =
                |own: Object<'_>| own.at("status.replicas").int() >= own.at("spec.replicas").int().max(1);
            // A Deployment copies the failure of its current ReplicaSet into a condition.
            let is_not_refused =
                object.conditions().next().is_some() && object.condition("ReplicaFailure").is_none();
            creator.map_or(is_not_refused && has_its_pods(object), has_its_pods)
        }
        _ => false,
    };
    let was_well_since = seen.zip(failing_since).is_some_and(|(seen, since)| since - seen > BEFORE_CONDITION);
    (has_recovered || was_well_since).then_some(Ending::ObjectRecovered)
}

/// A failing status keeps its last warning true, however old. Without one, the list must show that it stopped.
fn ending_by_silence(
    object: Object<'_>,
    warning: Event<'_>,
    seen: Option<Time>,
    newest_event: Option<Time>,
) -> Option<Ending> {
    let seen = seen.filter(|_| object.at("status").is_empty())?;
    let (silence, limit) = match step_of(warning) {
        // The scheduler seldom repeats itself.
        Some(Step::Schedule) => return None,
        // A probe that passes again sends no event.
        Some(Step::Run) => (object.cluster().now() - seen, KUBELET_REPEATS),
        Some(_) => (newest_event? - seen, KUBELET_REPEATS),
        None => (newest_event? - seen, CONTROLLERS_REPEAT),
    };
    (silence > limit).then_some(Ending::LeftBehind(Some(silence)))
}
