//! The spec of a pod or of a pod template. `oc describe` never shows its affinities.

use lazy_regex::regex;
use serde_json::{Value, json};

use super::outline::Outline;
use super::values::{label_selector, labels, number_or_name, taint};

pub(super) fn spec(pod: &Outline<'_>) -> Value {
    let each = |key, read: fn(&Outline<'_>) -> Value| {
        pod.get(key).map(|list| list.children.iter().map(read).collect::<Value>())
    };
    let spread =
        pod.get("Topology Spread Constraints").map(|list| list.list().filter_map(spread).collect::<Value>());
    json!({
        "serviceAccountName": pod.value_of("Service Account"),
        "initContainers": each("Init Containers", container),
        "containers": each("Containers", container),
        "volumes": each("Volumes", volume),
        "nodeSelector": pod.get("Node-Selectors").map(|selector| labels(selector.list())),
        "tolerations": pod.get("Tolerations").map(|list| list.list().map(toleration).collect::<Value>()),
        "topologySpreadConstraints": spread,
    })
}

fn container(container: &Outline<'_>) -> Value {
    let words =
        |key| container.get(key).map(|lines| lines.children.iter().map(|line| line.text).collect::<Value>());
    let probe = |key| container.value_of(key).map(probe);
    json!({
        "name": container.key(),
        "image": container.value_of("Image"),
        "ports": ports(container),
        "command": words("Command"),
        "args": words("Args"),
        "resources": {
            "requests": container.get("Requests").map(Outline::pairs),
            "limits": container.get("Limits").map(Outline::pairs),
        },
        "livenessProbe": probe("Liveness"),
        "readinessProbe": probe("Readiness"),
        "startupProbe": probe("Startup"),
        "env": container.get("Environment").map(|list| list.children.iter().map(variable).collect::<Value>()),
    })
}

fn ports(container: &Outline<'_>) -> Option<Value> {
    let listed = |keys: [&str; 2]| {
        let text = keys.into_iter().find_map(|key| container.value_of(key))?;
        Some(regex!(r"([0-9]+)/([A-Z]+)(?: \(([^)]+)\))?").captures_iter(text))
    };
    let mut on_host = listed(["Host Port", "Host Ports"]).into_iter().flatten();
    let port = |port: regex::Captures<'_>| {
        let on_host =
            on_host.next().filter(|on_host| &on_host[1] != "0").map(|on_host| number_or_name(&on_host[1]));
        let name = port.get(3).map(|name| name.as_str());
        json!({"containerPort": number_or_name(&port[1]), "protocol": port[2], "name": name, "hostPort": on_host})
    };
    Some(listed(["Port", "Ports"])?.map(port).collect())
}

fn probe(text: &str) -> Value {
    let number = |pattern: &regex::Regex| Some(number_or_name(&pattern.captures(text)?[1]));
    let mut probe = json!({
        "initialDelaySeconds": number(regex!("delay=([0-9]+)s")),
        "timeoutSeconds": number(regex!("timeout=([0-9]+)s")),
        "periodSeconds": number(regex!("period=([0-9]+)s")),
        "failureThreshold": number(regex!("(?:#failure|failureThreshold)=([0-9]+)")),
    });
    let action = regex!("^(?:http-get (https?)://|(tcp-socket|grpc) )[^ /]*:([^ /]+)([^ ]*)").captures(text);
    match action.as_ref().map(|action| {
        (
            action.get(1).or(action.get(2)).map_or("", |how| how.as_str()),
            number_or_name(&action[3]),
            &action[4],
        )
    }) {
        Some(("grpc", port, _)) => probe["grpc"] = json!({"port": port}),
        Some(("tcp-socket", port, _)) => probe["tcpSocket"] = json!({"port": port}),
        Some((scheme, port, path)) => {
            probe["httpGet"] = json!({"port": port, "path": path, "scheme": scheme.to_uppercase()})
        }
        None => {
            probe["exec"] = json!({"command": [text.split("] delay=").next().map(|command| command.trim_start_matches("exec ["))]})
        }
    }
    probe
}

fn variable(variable: &Outline<'_>) -> Value {
    let (name, value) = (variable.key(), variable.value());
    match regex!("^<set to the key '([^']*)' (in secret|of config map) '([^']*)'>").captures(value) {
        Some(found) => {
            let source = if &found[2] == "in secret" { "secretKeyRef" } else { "configMapKeyRef" };
            json!({"name": name, "valueFrom": {source: {"key": found[1], "name": found[3], "optional": value.ends_with("true")}}})
        }
        None => json!({"name": name, "value": value}),
    }
}

fn volume(volume: &Outline<'_>) -> Value {
    let (name, optional) = (volume.key(), volume.value_of("Optional") == Some("true"));
    match volume.value_of("Type").and_then(|kind| kind.split(' ').next()) {
        Some("PersistentVolumeClaim") => {
            json!({"name": name, "persistentVolumeClaim": {"claimName": volume.value_of("ClaimName")}})
        }
        Some("Secret") => {
            json!({"name": name, "secret": {"secretName": volume.value_of("SecretName"), "optional": optional}})
        }
        Some("ConfigMap") => {
            json!({"name": name, "configMap": {"name": volume.value_of("Name"), "optional": optional}})
        }
        _ => json!({"name": name}),
    }
}

fn toleration(text: &str) -> Value {
    let mut toleration =
        taint(text.split(' ').next().filter(|first| *first != "op=Exists").unwrap_or_default());
    toleration["operator"] = json!(if text.contains("op=Exists") { "Exists" } else { "Equal" });
    toleration
}

fn spread(text: &str) -> Option<Value> {
    let found = regex!("^([^:]+):([A-Za-z]+) when max skew ([0-9]+) is exceeded(?: for selector (.*))?")
        .captures(text)?;
    Some(json!({
        "topologyKey": found[1], "whenUnsatisfiable": found[2], "maxSkew": number_or_name(&found[3]),
        "labelSelector": found.get(4).map(|selector| label_selector(selector.as_str())),
    }))
}
