//! Objects and fields that change how the whole cluster behaves, wherever they come from.

use lazy_regex::regex;
use mustsee_api::Change;
use mustsee_cluster::openshift::namespaces::is_platform;
use mustsee_cluster::{Object, kinds};

use crate::found::Found;

const DEFAULT_CLASS: &str = "is-default-class";

pub(crate) fn is_switch_field(path: &str) -> bool {
    path.ends_with(DEFAULT_CLASS) || path == "globalDefault" || path == "priority"
}

/// What the difference does to the cluster.
pub(crate) fn effect(found: &Found<'_>) -> Option<String> {
    let object = found.object;
    if found.change() == Change::Changed && !found.unexpected().any(|delta| is_switch_field(&delta.path)) {
        return None;
    }
    if found.objects.iter().flatten().any(|object| is_default(*object)) {
        return Some(format!("it decides the cluster's default {}", object.kind().name));
    }
    let is_prioritised = |object: &Object<'_>| object.kind() == kinds::SCC && object.at("priority").int() > 0;
    let effect = match object.kind().name {
        _ if found.objects.iter().flatten().any(is_prioritised) => "its priority decides which SCC pods get",
        "MutatingWebhookConfiguration" | "MutatingAdmissionPolicy" => "it can rewrite or refuse API requests",
        "ValidatingWebhookConfiguration"
        | "ValidatingAdmissionPolicy"
        | "ValidatingAdmissionPolicyBinding" => "it can refuse API requests",
        "ImageContentSourcePolicy" | "ImageContentPolicy" | "ImageDigestMirrorSet" | "ImageTagMirrorSet" => {
            "it changes where images are pulled from"
        }
        "ClusterImagePolicy" => "it decides which images may run",
        "KubeletConfig"
        | "ContainerRuntimeConfig"
        | "PerformanceProfile"
        | "NodeNetworkConfigurationPolicy" => "it reconfigures nodes",
        "AdminNetworkPolicy" | "BaselineAdminNetworkPolicy" => "it filters traffic in the whole cluster",
        "NetworkPolicy" | "EgressFirewall" | "EgressNetworkPolicy" if is_platform(object.namespace()) => {
            "it filters the platform's traffic"
        }
        "ClusterResourceQuota" => "it can refuse pods",
        "ResourceQuota" | "LimitRange" if is_platform(object.namespace()) => {
            "it can refuse the platform's pods"
        }
        _ => return None,
    };
    Some(effect.to_owned())
}

fn is_default(object: Object<'_>) -> bool {
    let mut annotations = object.at("metadata.annotations").entries();
    object.at("globalDefault").is_true()
        || annotations.any(|(key, value)| key.ends_with(DEFAULT_CLASS) && value.str() == "true")
}

/// A change to it, of whatever field, reaches the whole cluster.
pub(crate) fn is_cluster_setting(object: Object<'_>) -> bool {
    let groups = regex!(
        r"(?x)
        ^(?:config|(?:\w+\.)?operator|machineconfiguration|security|tuned)\.openshift\.io$
        |^(?:admissionregistration|storage|scheduling|flowcontrol\.apiserver|policy\.networking)\.k8s\.io$"
    );
    groups.is_match(object.kind().group) || ["Node", "IngressClass"].contains(&object.kind().name)
}
