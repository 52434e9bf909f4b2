//! The update graph's data, and PromQL against what a bundle shows.

use std::io::Write;
use std::path::Path;
use std::rc::Rc;

use mustsee_api::Exposure::{Applies, DoesNotApply, Unknown};
use mustsee_api::UpdateEdge;
use mustsee_bundle::{Input, SilentReporter};
use mustsee_readiness::{Graph, exposure_to};

use crate::support::*;

fn graph(files: &[(&str, &str)]) -> Option<Graph> {
    Graph::read(
        Cluster::from_files(files.iter().map(|(path, text)| (path.to_string(), text.to_string()))).bundle(),
        true,
    )
}

fn on_platform(platform: &str) -> String {
    format!(
        r#"group(cluster_infrastructure_provider{{_id="",type=~"{platform}"}}) or 0 * group(cluster_infrastructure_provider)"#
    )
}

fn rule(to: &str, from: &str, name: &str, query: &str) -> String {
    json!({"to": to, "from": from, "name": name, "matchingRules": [{"type": "PromQL", "promql": {"promql": query}}]}).to_string()
}

#[test]
fn what_was_not_collected_or_is_not_supported_is_unknown() {
    let exposure = |sketch: &Sketch, query: &str| exposure_to(&sketch.build(), query).exposure;
    let whole = prepared();
    assert_eq!(
        ["AWS|GCP", "AW", "GCP"].map(|platform| exposure(&whole, &on_platform(platform))),
        [Applies, DoesNotApply, DoesNotApply]
    );
    assert_eq!(exposure(prepared().remove("Infrastructure", ""), &on_platform("GCP")), Unknown);
    let operator = r#"group(csv_succeeded{name=~"gpu[.].*"}) or on (_id) 0 * group(csv_count)"#;
    assert_eq!(
        (exposure(&whole, operator), exposure(prepared().remove("OperatorGroup", ""), operator)),
        (DoesNotApply, Unknown)
    );
    assert_eq!(
        exposure(
            prepared().remove("OperatorGroup", "").add(object(kinds::CSV, "a/gpu.v1", json!({}))),
            operator
        ),
        Applies
    );
    let nested = format!("{}up{}", "(".repeat(3000), ")".repeat(3000));
    for query in [
        "sum(cluster_infrastructure_provider)",
        "group(ceph_health_status) or 0 * group(cluster_version)",
        "group(",
        "kube_node_role",
        &nested,
    ] {
        assert_eq!(exposure(&whole, query), Unknown, "{query}");
    }
}

#[test]
fn a_factor_of_zero_decides_whatever_the_other_is() {
    let exposure = |platform| {
        exposure_to(
            &prepared().build(),
            &format!("({}) * on () group_left (x) group(ceph_health_status)", on_platform(platform)),
        )
        .exposure
    };
    assert_eq!((exposure("GCP"), exposure("AWS")), (DoesNotApply, Unknown));
}

#[test]
fn counts_are_compared_as_far_as_they_are_known() {
    let more_than = |resource: &str, count| {
        let query = format!(
            r#"group(max_over_time(apiserver_storage_objects{{resource="{resource}"}}[1h]) > {count}) or 0 * group(apiserver_storage_objects)"#
        );
        exposure_to(&prepared().build(), &query).exposure
    };
    assert_eq!(
        [more_than("nodes", 5), more_than("nodes", 6), more_than("pods", 5), more_than("pods", 500)],
        [Applies, DoesNotApply, Applies, Unknown]
    );
}

#[test]
fn targets_are_ranked_by_the_risks_that_apply_here() {
    let channel = "name: stable-4.16\nversions: [4.16.19, 4.16.21, 4.16.22, 4.16.23, 4.16.24]\n";
    let data = graph(&[
        ("repo/channels/stable-4.16.yaml", channel),
        ("repo/internal-channels/stable.yaml", "name: stable-4.16\nversions: [4.16.99]\n"),
        ("repo/blocked-edges/a.yaml", &rule("4.16.23", r"4\.16\.20\+amd64", "OnAws", &on_platform("AWS"))),
        ("repo/blocked-edges/b.yaml", &rule("4.16.22", ".*", "OnGcp", &on_platform("GCP"))),
        ("repo/blocked-edges/c.yaml", &rule("4.16.22+s390x", ".*", "Elsewhere", &on_platform("AWS"))),
        ("repo/blocked-edges/d.yaml", "to: 4.16.24\nfrom: 4\\.16\\..*\n"),
    ]);
    let readiness = assess(&prepared(), "4.16.23", data.as_ref());
    assert_eq!(
        readiness.targets.iter().map(|target| &*target.version).collect::<Vec<_>>(),
        ["4.16.22", "4.16.21", "4.16.23"]
    );
    assert_eq!(
        (readiness.best_target.as_deref(), readiness.targets[0].edge),
        (Some("4.16.22"), UpdateEdge::Unproven)
    );
    assert_eq!(raised(&readiness), ["warning known-risks: ClusterVersion version"]);
    assert_eq!(readiness.risks[0].evidence[0].text.as_deref(), Some("type: AWS"));
    assert!(readiness.not_checked.iter().any(|skipped| skipped.reason.contains("unproven")));
    assert_eq!(
        raised(&assess(&prepared(), "4.16.24", data.as_ref())),
        ["blocker offered: ClusterVersion version"]
    );
    assert_eq!(assess(&prepared(), "4.16", data.as_ref()).to, "4.16.22");
}

#[test]
fn damaged_data_is_listed_and_rules_out_no_risk() {
    let data = graph(&[
        ("channels/a.yaml", "name: stable-4.16\nversions: [4.16.21]\n"),
        ("blocked-edges/a.yaml", "to: 4.16.21\nfrom: (\n"),
    ]);
    let readiness = assess(&prepared(), "4.16.21", data.as_ref());
    assert_eq!(readiness.graph.unwrap().unreadable[0].path, "blocked-edges/a.yaml");
    assert!(readiness.passed.iter().all(|passed| passed.check != "known-risks"));
    let channels_alone = graph(&[("channels/a.yaml", "name: stable-4.16\nversions: [4.16.21]\n")]);
    let readiness = assess(&prepared(), "4.16.21", channels_alone.as_ref());
    assert!(readiness.not_checked.iter().any(|skipped| skipped.check == "known-risks"));
    assert!(graph(&[("notes.json", "{\"nodes\": 3}")]).is_none());
}

#[test]
fn the_update_service_s_answer_proves_and_disproves_edges() {
    let nodes = ["4.16.20", "4.16.21", "4.16.22", "4.16.23"].map(|version| json!({"version": version}));
    let conditional = json!([{"edges": [{"from": "4.16.20", "to": "4.16.22"}], "risks": [{"name": "Bad", "matchingRules": [{"type": "Always"}]}]}]);
    let answer =
        json!({"nodes": nodes, "edges": [[0, 1], [0, 2], [1, 3], [0, 99]], "conditionalEdges": conditional});
    let data = graph(&[("graph.json", &answer.to_string())]);
    let to = |to| raised(&assess(&prepared(), to, data.as_ref())).join("");
    assert_eq!(
        ["4.16.21", "4.16.22", "4.16.23"].map(to),
        ["", "warning known-risks: ClusterVersion version", "blocker offered: ClusterVersion version"]
    );
}

#[test]
fn an_update_under_way_has_the_risks_of_its_own_edge() {
    let data = graph(&[
        ("blocked-edges/a.yaml", &rule("4.16.20", "^4[.]15[.]", "Ours", &on_platform("AWS"))),
        ("blocked-edges/b.yaml", &rule("4.16.20", "^4[.]16[.]", "Other", &on_platform("AWS"))),
    ]);
    let names = |sketch: &Sketch| {
        let cluster = sketch.build();
        mustsee_readiness::risks_of_update(
            &cluster,
            &mustsee_diagnosis::triage(&cluster).cluster,
            data.as_ref(),
        )
        .into_iter()
        .map(|risk| risk.name)
        .collect::<String>()
    };
    assert_eq!((names(prepared().updating(20, 25)), names(&prepared())), ("Ours".into(), "".into()));
}

#[test]
fn every_real_query_parses_and_a_real_gather_decides_nearly_all() {
    let Some(corpus) = std::env::var_os("MUSTSEE_CORPUS") else {
        return writeln!(std::io::stderr(), "skipped: ../shared is absent, so there is no real graph data")
            .unwrap();
    };
    let open = |path: &Path| {
        let bytes = std::fs::read(path).unwrap();
        let input =
            Input { path: "a.tar.gz".into(), size: bytes.len() as u64, bytes: Rc::new(bytes), alone: true };
        pollster::block_on(Cluster::open(vec![input], &SilentReporter))
    };
    let data = open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/graph-data.tar.gz"));
    let (graph, cluster) =
        (Graph::read(data.bundle(), false).unwrap(), open(&Path::new(&corpus).join("gcp-4.18.tar.gz")));
    assert_eq!(graph.summary().unreadable, []);
    let evaluations: Vec<_> =
        graph.queries().into_iter().map(|(name, query)| (name, exposure_to(&cluster, query))).collect();
    let mut undecided: Vec<_> =
        evaluations.iter().filter(|(_, evaluation)| evaluation.exposure == Unknown).collect();
    assert!(
        undecided.iter().all(|(_, evaluation)| ["Its query needs", "Its query gives no single"]
            .iter()
            .any(|start| evaluation.reason.starts_with(start))),
        "{:?}",
        undecided.iter().map(|(name, evaluation)| (name, &evaluation.reason)).collect::<Vec<_>>()
    );
    undecided.dedup_by_key(|(name, _)| *name);
    assert_eq!(
        undecided.iter().map(|(name, _)| *name).collect::<Vec<_>>(),
        ["CephCapDropPanic", "MultiNetworkAttachmentsWhereaboutsVersion", "OVNInterConnectTransitionIPsec"]
    );
    assert!(
        evaluations
            .iter()
            .all(|(_, evaluation)| evaluation.exposure == Unknown || !evaluation.evidence.is_empty())
    );
}
