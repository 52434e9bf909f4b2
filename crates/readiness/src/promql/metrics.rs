//! The metrics that risks ask for, each derived from the objects that its exporter reads.

use itertools::Itertools;
use lazy_regex::regex;
use mustsee_api::Source;
use mustsee_cluster::openshift::namespaces;
use mustsee_cluster::{Cluster, Field, Kind, Object, Presence, kinds};
use promql_parser::label::{MatchOp, Matcher};

use super::object_counts;
use super::series::{Metric, Origin, Series};
use super::vector::Bounds;
use crate::checks::{credentials, olm};

const ONE: Bounds = Bounds(1.0, 1.0);

fn flag<'c, 'l>(
    labels: impl IntoIterator<Item = (&'l str, &'l str)>,
    is_set: bool,
    field: Field<'c>,
) -> Series<'c> {
    Series::new(labels, Bounds::exactly(f64::from(u8::from(is_set))), Origin::Field(field))
}

fn whole<'c>(series: impl IntoIterator<Item = Series<'c>>) -> Option<Metric<'c>> {
    Some(Metric { series: series.into_iter().collect(), ..Metric::default() })
}

/// Whole if there is a `list`. Otherwise further series may have a value within `others`.
fn listed<'c>(
    series: impl IntoIterator<Item = Series<'c>>,
    list: Option<Source>,
    others: Bounds,
) -> Option<Metric<'c>> {
    Some(Metric { series: series.into_iter().collect(), unseen: list.is_none().then_some(others), list })
}

fn name(object: Object<'_>) -> Field<'_> {
    object.at("metadata.name")
}

/// The values that a selector allows a label, if it spells them out.
pub fn named_values(matchers: &[Matcher], label: &str) -> Option<Vec<String>> {
    matchers.iter().filter(|matcher| matcher.name == label).find_map(|matcher| match matcher.op {
        MatchOp::Equal => Some(vec![matcher.value.clone()]),
        MatchOp::Re(_) if regex!(r"^(?:[a-z0-9|-]|\[\.\])+$").is_match(&matcher.value) => {
            Some(matcher.value.replace("[.]", ".").split('|').map(str::to_owned).collect())
        }
        _ => None,
    })
}

/// `None` if the bundle shows nothing of it.
pub fn derive<'c>(cluster: &'c Cluster, metric: &str, matchers: &[Matcher]) -> Option<Metric<'c>> {
    // A table or a description lacks most fields.
    let config = |kind| cluster.config(kind).filter(|object| !object.is_partial());
    let version = cluster.version().filter(|version| !version.0.is_partial());
    let nodes = || cluster.nodes().filter(|node| !node.0.is_partial());
    let node_list =
        || cluster.complete_list(kinds::NODE, "").filter(|_| nodes().count() == cluster.nodes().len());
    match metric {
        "apiserver_storage_objects" => object_counts::storage_objects(
            cluster,
            named_values(matchers, "resource"),
            matchers.iter().any(|matcher| matcher.name == "resource"),
        ),
        "cluster_infrastructure_provider" => {
            let status = config(kinds::INFRASTRUCTURE)?.at("status");
            let platform = status.at("platformStatus.type").or(status.get("platform"));
            whole([flag([("type", platform.text()?)], platform.str() != "None", platform)])
        }
        "cluster_installer" => {
            let map = ["openshift-install", "openshift-install-manifests"]
                .iter()
                .find_map(|name| cluster.get(kinds::CONFIG_MAP, namespaces::CONFIG, name))?;
            let invoker = map.at("data.invoker");
            whole([flag([("invoker", invoker.text().unwrap_or("<missing>"))], true, invoker)])
        }
        "cluster_version" => {
            let (history, is_only_initial) = (
                version?.history(),
                named_values(matchers, "type").is_some_and(|types| types == ["initial"]),
            );
            let oldest = history.last()?.0.get("version");
            // Its values are times.
            let series = Series::new(
                [("type", "initial"), ("version", oldest.str())],
                Bounds::at_least(1),
                Origin::Field(oldest),
            );
            Some(Metric {
                series: vec![series],
                unseen: (!is_only_initial).then_some(Bounds::ANY),
                list: None,
            })
        }
        "cluster_version_capability" => {
            let capabilities = version?.0.at("status.capabilities");
            let is_enabled = |known: Field<'_>| {
                capabilities.get("enabledCapabilities").items().any(|enabled| enabled.value == known.value)
            };
            whole(
                capabilities
                    .get("knownCapabilities")
                    .items()
                    .map(|known| flag([("name", known.str())], is_enabled(known), known)),
            )
        }
        "cluster_operator_conditions" => {
            let series = cluster.operators().flat_map(|operator| {
                let conditions = operator.0.conditions().filter(|condition| condition.status() != "Unknown");
                conditions.map(move |said| {
                    flag(
                        [("name", operator.0.name()), ("condition", said.name()), ("reason", said.reason())],
                        said.status() == "True",
                        name(operator.0),
                    )
                })
            });
            listed(series, cluster.complete_list(kinds::CLUSTER_OPERATOR, ""), Bounds(0.0, 1.0))
        }
        "cluster_feature_set" => {
            let set = config(kinds::FEATURE_GATE)?.at("spec.featureSet");
            whole([flag([("name", set.str())], set.is_empty(), set)])
        }
        "cluster_proxy_enabled" => {
            let spec = config(kinds::PROXY)?.at("spec");
            whole(
                [("http", "httpProxy"), ("https", "httpsProxy"), ("trusted_ca", "trustedCA.name")]
                    .map(|(kind, path)| flag([("type", kind)], !spec.at(path).is_empty(), spec.at(path))),
            )
        }
        "cco_credentials_mode" => {
            credentials::mode(cluster).and_then(|(mode, field)| whole([flag([("mode", mode)], true, field)]))
        }
        "csv_succeeded" => {
            let series = olm::installed(cluster).map(|csv| {
                flag(
                    [("name", csv.name()), ("namespace", csv.namespace())],
                    csv.at("status.phase").str() == "Succeeded",
                    name(csv),
                )
            });
            listed(series, olm::complete_list(cluster), Bounds(0.0, 1.0))
        }
        "csv_count" => whole([Series::new(
            [],
            Bounds::at_least(olm::installed(cluster).count()),
            Origin::Field(name(olm::installed(cluster).next()?)),
        )]),
        "ovnkube_controller_ipsec_enabled" | "ovnkube_master_ipsec_enabled" => {
            let network = config(kinds::NETWORK_OPERATOR)?.at("spec.defaultNetwork");
            let ipsec = network.at("ovnKubernetesConfig.ipsecConfig");
            // The exporter was renamed in 4.14.
            let is_exported = network.get("type").str() == "OVNKubernetes"
                && (cluster.release()? >= mustsee_cluster::kube::Minor(4, 14))
                    == metric.contains("controller");
            let is_on = !ipsec.value.is_null() && matches!(ipsec.get("mode").str(), "" | "Full");
            listed(
                is_exported.then(|| flag([], is_on, ipsec.get("mode").or(ipsec))),
                Some(network.get("type").cite()),
                ONE,
            )
        }
        "ovnkube_clustermanager_num_egress_ips" => object_counts::egress_ips(cluster),
        "kube_node_labels" => {
            let series = nodes().map(|node| {
                let renamed = |key: &str| {
                    format!("label_{}", key.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"))
                };
                let labels = node
                    .0
                    .at("metadata.labels")
                    .entries()
                    .map(|(key, value)| (renamed(key), value))
                    .collect_vec();
                let asked = labels
                    .iter()
                    .find(|(key, _)| matchers.iter().any(|matcher| matcher.name == *key))
                    .map_or(name(node.0), |(_, value)| *value);
                flag(
                    labels.iter().map(|(key, value)| (&**key, value.str())).chain([("node", node.0.name())]),
                    true,
                    asked,
                )
            });
            listed(series, node_list(), ONE)
        }
        "kube_node_role" => {
            let role = |node: Object<'c>, role: &str| {
                flag(
                    [("node", node.name()), ("role", role)],
                    true,
                    node.label(&format!("node-role.kubernetes.io/{role}")),
                )
            };
            listed(
                nodes().flat_map(|node| node.roles().into_iter().map(move |own| role(node.0, own))),
                node_list(),
                ONE,
            )
        }
        "mcd_update_state" => {
            let configs = nodes()
                .map(|node| (node, node.daemon("currentConfig")))
                .filter(|(_, config)| !config.is_empty());
            let series = configs.map(|(node, config)| {
                Series::new(
                    [("node", node.0.name()), ("config", config.str())],
                    Bounds::at_least(1),
                    Origin::Field(config),
                )
            });
            listed(series, node_list(), Bounds::ANY)
        }
        "node_cpu_info" => {
            let series = nodes().filter_map(|node| processor(cluster, node.0.name())).collect_vec();
            let is_whole = node_list().is_some() && series.len() == cluster.nodes().len();
            Some(Metric { series, unseen: (!is_whole).then_some(ONE), list: None })
        }
        "kube_secret_info" => in_namespace(cluster, kinds::SECRET, "secret", matchers, |_| 1),
        "kube_configmap_info" => in_namespace(cluster, kinds::CONFIG_MAP, "configmap", matchers, |_| 1),
        "kube_deployment_spec_replicas" => {
            in_namespace(cluster, kinds::DEPLOYMENT, "deployment", matchers, |deployment| {
                deployment.at("spec.replicas").int()
            })
        }
        "kube_pod_container_info" => {
            let images = cluster.pods().flat_map(|pod| {
                pod.0.at("status.containerStatuses").items().map(move |status| (pod.0, status))
            });
            let series = images.map(|(pod, status)| {
                flag(
                    [
                        ("namespace", pod.namespace()),
                        ("pod", pod.name()),
                        ("container", status.get("name").str()),
                        ("image", status.get("image").str()),
                    ],
                    true,
                    status.get("image"),
                )
            });
            listed(series, None, ONE)
        }
        _ => None,
    }
}

/// One series for each object. It is whole for a namespace whose list was collected, or for one object that was.
fn in_namespace<'c>(
    cluster: &'c Cluster,
    kind: Kind<'static>,
    label: &str,
    matchers: &[Matcher],
    value: fn(Object<'_>) -> i64,
) -> Option<Metric<'c>> {
    let only = |label| named_values(matchers, label).and_then(|values| values.into_iter().exactly_one().ok());
    let series = |object: Object<'c>| {
        let value = Bounds::exactly(value(object) as f64);
        Series::new(
            [("namespace", object.namespace()), (label, object.name())],
            value,
            Origin::Field(name(object)),
        )
    };
    let others = if kind == kinds::DEPLOYMENT { Bounds::at_least(0) } else { ONE };
    let Some(namespace) = only("namespace") else {
        return listed(cluster.all(kind).map(series), None, others);
    };
    match only(label).map(|name| cluster.presence(kind, &namespace, &name)) {
        Some(Presence::Present(object)) => whole([series(object)]),
        _ => listed(
            cluster.within(kind, &namespace).map(series),
            cluster.complete_list(kind, &namespace),
            others,
        ),
    }
}

fn processor<'c>(cluster: &'c Cluster, node: &str) -> Option<Series<'c>> {
    let path = format!("nodes/{node}/dmesg");
    let dmesg = cluster.bundle().find(&format!("{}{path}", cluster.root()))?;
    let line = cluster.cite_file(dmesg, "smpboot: CPU0: ");
    let found = regex!(r"CPU0: (AMD|Intel).*\(family: 0x([0-9a-f]+)").captures(line.text.as_ref()?)?;
    let vendor = if &found[1] == "AMD" { "AuthenticAMD" } else { "GenuineIntel" };
    let family = u32::from_str_radix(&found[2], 16).ok()?.to_string();
    Some(Series::new([("instance", node), ("vendor", vendor), ("family", &family)], ONE, Origin::File(line)))
}
