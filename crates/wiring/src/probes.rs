//! Why a probe fails: its port, scheme or delay, against what its container declares and logs.

use itertools::Itertools;
use lazy_regex::regex;
use mustsee_api::{LinkKind, Source};
use mustsee_cluster::kube::{Container, Pod};
use mustsee_cluster::{Field, LogLine, Object};

use crate::hop::Hop;
use crate::services::{container_ports, mentions_port};

/// A program says where it listens within this many lines of its start.
const FIRST_LINES: usize = 200;
/// Few programs can count on starting within this many seconds. The defaults of a probe give 20.
const TOO_SOON: i64 = 15;
const PROBES: [(&str, &str); 3] =
    [("startupProbe", "Startup"), ("livenessProbe", "Liveness"), ("readinessProbe", "Readiness")];

/// `failures` are the messages of the pod's Unhealthy events that are still true.
pub fn flaws<'c>(pod: Pod<'c>, failures: &[&str]) -> Vec<(Hop<'c>, Option<Source>)> {
    let troubled = pod.containers().filter(|container| !container.is_ready() || container.restarts() > 0);
    let probes = troubled.cartesian_product(PROBES);
    probes.filter_map(|(container, probe)| flaw(container, probe, failures)).collect()
}

/// A program that exits by itself fails its probes too, and they are not why.
fn is_alive_until_killed(container: Container<'_>) -> bool {
    match container.last_exit() {
        Some(exit) => matches!(exit.code(), 0 | 137 | 143) && !exit.is_out_of_memory(),
        None => !container.status.at("state.running").value.is_null(),
    }
}

fn port_of(probe: Field<'_>) -> Field<'_> {
    probe.at("httpGet.port").or(probe.at("tcpSocket.port")).or(probe.at("grpc.port"))
}

fn flaw<'c>(
    container: Container<'c>,
    (key, word): (&str, &'c str),
    failures: &[&str],
) -> Option<(Hop<'c>, Option<Source>)> {
    let (spec, pod) = (container.spec()?, container.status.object);
    let (probe, port) = (spec.get(key), Some(port_of(spec.get(key))).filter(|port| !port.is_empty())?);
    // An event does not always name its container, but it gives the port that it tried.
    let is_its = |failure: &&&str| {
        let tried = regex!(r"[0-9\]]:([0-9]{2,5})\b").captures(failure).map(|tried| tried[1].to_owned());
        failure.starts_with(word) && (port.int() == 0 || tried.is_none_or(|tried| tried == port.to_string()))
    };
    let failure = failures.iter().find(is_its).copied();
    let (workload, name) = (pod.workload().subject(), word.to_lowercase());
    let hop = Hop::new(pod.subject(), LinkKind::Probes, None).citing(port, word);
    let start = format!("The {name} probe of {workload}");
    let declared = spec.get("ports").items().map(|own| own.get("containerPort")).collect_vec();
    let correct = "Correct the probe in the pod template.";

    if port.text().is_some_and(|named| spec.get("ports").item_with("name", named).is_none())
        && (!pod.is_partial() || failure.is_some_and(|failure| failure.contains("strconv.Atoi")))
    {
        let why = format!("{start} uses the port {port}, and its container declares no port of that name");
        return Some((hop.broken(why).fixed_by(workload, correct), None));
    }
    if let Some(speaks) = failure.and_then(other_protocol) {
        let own = probe.at("httpGet.scheme").text().unwrap_or(if probe.get("grpc").is_empty() {
            "HTTP"
        } else {
            "gRPC"
        });
        let why = format!("{start} speaks {own} to port {port}, and the protocol of that port is {speaks}");
        return Some((hop.broken(why).fixed_by(workload, correct), None));
    }
    // Events expire, so a container that is not ready or was killed may have none.
    let is_unanswered = match failure {
        Some(failure) => {
            regex!("connection refused|failed to connect|i/o timeout|no route to host").is_match(failure)
        }
        None => {
            failures.is_empty()
                && (if key == "readinessProbe" { !container.is_ready() } else { container.restarts() > 1 })
        }
    };
    // A Go program that is asked to stop exits with 2, as it does after a panic. Only the kubelet's word tells them apart.
    let is_stopped_go = container.last_exit().is_some_and(|exit| exit.code() == 2)
        && failure.is_some()
        && was_stopped_by_probe(pod);
    let logged = (is_unanswered && (is_alive_until_killed(container) || is_stopped_go))
        .then(|| logged_ports(container))?;
    let is_known = container_ports(pod).any(|own| own.get("containerPort").int() == port.int())
        || mentions_port(pod, port.int());
    let is_other_answered = PROBES.iter().any(|(other, word)| {
        let other = port_of(spec.get(other));
        declared.iter().any(|own| own.int() == other.int())
            && failures.iter().all(|failure| !failure.starts_with(word))
    });
    if port.int() > 0 && logged.iter().all(|(own, _)| *own != port.int()) {
        let (has, line) = match logged.first() {
            Some((own, line)) if failure.is_some() || !is_known => {
                (format!("its log says that it listens on {own}"), Some(line.cite("")))
            }
            _ if !is_known && is_other_answered => {
                (format!("its container declares {}", declared.iter().join(", ")), None)
            }
            _ => (String::new(), None),
        };
        // A program with several ports may log only one of them.
        if !has.is_empty() && (!is_known || (declared.len() == 1 && !mentions_port(pod, port.int()))) {
            let hop = declared.iter().take(1).fold(hop, |hop, own| hop.citing(*own, "Port"));
            return Some((
                hop.broken(format!("{start} goes to port {port}, and {has}")).fixed_by(workload, correct),
                line,
            ));
        }
    }
    let or_default = |key, default| Some(probe.get(key).int()).filter(|own| *own > 0).unwrap_or(default);
    let allowed = probe.get("initialDelaySeconds").int()
        + (or_default("failureThreshold", 3) - 1) * or_default("periodSeconds", 10);
    let is_first_to_kill =
        key == "startupProbe" || (key == "livenessProbe" && spec.get("startupProbe").is_empty());
    if !is_first_to_kill || failure.is_none() || container.restarts() < 2 {
        return None;
    }
    let why = format!(
        "{start} kills the container if it takes more than {allowed}s to start, and it does not listen by then"
    );
    let hop = if allowed < TOO_SOON { hop.broken(why) } else { hop.unknown(why) };
    Some((
        hop.fixed_by(workload, "Give it time to start, with a startup probe or a longer initial delay."),
        None,
    ))
}

fn was_stopped_by_probe(pod: Object<'_>) -> bool {
    let mut events = pod.cluster().events_in(pod.namespace()).filter(|event| event.reason() == "Killing");
    events.any(|event| {
        event.message().ends_with("probe, will be restarted") && event.about().as_ref() == Some(pod.subject())
    })
}

/// What the port speaks, by the error of a probe that speaks something else.
fn other_protocol(failure: &str) -> Option<&'static str> {
    Some(match () {
        _ if failure.contains(r#"malformed HTTP response "\x15\x03"#) => "HTTPS",
        // An HTTP/2 server starts with a SETTINGS frame.
        _ if regex!(r#"malformed HTTP response "\\+x00\\+x00"#).is_match(failure) => "gRPC or HTTP/2",
        _ if failure.contains("malformed HTTP") || failure.contains("does not look like a TLS handshake") => {
            "another"
        }
        _ if failure.contains("server gave HTTP response to HTTPS client") => "plain HTTP",
        _ if failure.contains("does not implement the grpc health protocol") => {
            "gRPC without the health service"
        }
        _ => return None,
    })
}

/// The ports on which a container says that it listens, in its collected or pasted log.
fn logged_ports(container: Container<'_>) -> Vec<(i64, LogLine<'_>)> {
    let (pod, cluster) = (container.status.object, container.status.object.cluster());
    let collected =
        cluster.logs_of(pod.namespace(), pod.name()).iter().filter(|log| log.container == container.name());
    let collected = collected.map(|log| (cluster.bundle().member(log.member), 1, FIRST_LINES));
    let pasted = cluster
        .passages()
        .filter(|passage| [pod, pod.workload()].iter().any(|own| own.subject() == passage.about.subject()));
    let pasted = pasted.flat_map(|passage| {
        let lengths = passage
            .ranges
            .iter()
            .take(FIRST_LINES)
            .map(|range| (range.start, (range.end - range.start) as usize));
        lengths.map(move |(first, count)| (passage.member, first, count.min(FIRST_LINES)))
    });
    let lines = collected.chain(pasted).flat_map(|(member, first, count)| {
        cluster
            .bundle()
            .text(member)
            .lines(first, count)
            .into_iter()
            .map(move |line| LogLine { member, line })
    });
    let listens = regex!(
        r#"(?i-u)\b(?:listening|serving|started|running)\b[ -~]{0,40}?\b(?:on|at) (?:port(?:\(s\))?:? ?|[!-~]*:)?([0-9]{2,5})(?:$|[ ",)]|\.(?: |$))"#
    );
    let port_in = |line: &LogLine<'_>| listens.captures(&line.line.text)?[1].parse().ok();
    lines.filter_map(|line| Some((port_in(&line)?, line))).collect()
}
