//! From a Route or an Ingress to the port of a Service.

use itertools::Itertools;
use mustsee_api::LinkKind;
use mustsee_cluster::{Field, Object, kinds};

use crate::hop::Hop;
use crate::services::{protocol, selected_pods, target_number};

/// A hop to a Service, with the port of it that is used if that is known.
pub(crate) type Use<'c> = (Hop<'c>, Option<Field<'c>>);

const CORRECT: &str = "Make it name a Service that exists, and one of that Service's ports.";

pub(crate) fn backends(entrance: Object<'_>) -> Vec<Use<'_>> {
    if entrance.kind() == kinds::ROUTE {
        let backends =
            [entrance.at("spec.to")].into_iter().chain(entrance.at("spec.alternateBackends").items());
        let used = backends
            .filter(|backend| !backend.get("name").is_empty() && backend.get("weight").to_string() != "0");
        return used
            .map(|backend| to_service(backend.get("name"), entrance.at("spec.port.targetPort")))
            .collect();
    }
    let paths = entrance.at("spec.rules").items().flat_map(|rule| rule.at("http.paths").items());
    let backends = paths.map(|path| path.get("backend")).chain([entrance.at("spec.defaultBackend")]);
    let named =
        backends.map(|backend| backend.get("service")).filter(|service| !service.get("name").is_empty());
    named
        .map(|service| to_service(service.get("name"), service.at("port.number").or(service.at("port.name"))))
        .collect()
}

fn to_service<'c>(name: Field<'c>, asked: Field<'c>) -> Use<'c> {
    let (entrance, subject) = (name.object, name.object.subject());
    let target = kinds::SERVICE.subject(entrance.namespace(), name.str());
    let hop = Hop::naming(entrance, LinkKind::RoutesTo, &target, name);
    // An ALB's Ingress names an action of its own in the place of a Service.
    if asked.str() == "use-annotation" {
        return (hop.unknown("An annotation says where it leads"), None);
    }
    let Some(service) = entrance.cluster().find(&target) else {
        return (if hop.is_broken() { hop.fixed_by(subject, CORRECT) } else { hop }, None);
    };
    let admissions = entrance
        .at("status.ingress")
        .items()
        .filter_map(|router| router.get("conditions").item_with("type", "Admitted"));
    if let Some(refusal) =
        admissions.clone().next().filter(|_| admissions.clone().all(|own| own.get("status").str() == "False"))
    {
        let said = refusal.get("message").or(refusal.get("reason"));
        let hop = hop.broken(format!("No router admits {subject}: {said}")).citing(said, "");
        return (
            hop.fixed_by(
                subject,
                "Correct what the router's message names, such as a host that another Route has.",
            ),
            None,
        );
    }
    let ports = service.at("spec.ports").items().filter(|port| protocol(*port) != "UDP").collect_vec();
    if asked.is_empty() || ports.is_empty() {
        return (hop, ports.first().copied().filter(|_| ports.len() == 1));
    }
    // The router goes straight to the pods, so a Route's number is the pod's port. An Ingress's is the Service's.
    let pods = selected_pods(service);
    let number = |port: Field<'c>| match entrance.kind() {
        kinds::ROUTE => target_number(port, pods.first().copied().unwrap_or(service))
            .filter(|_| !service.at("spec.selector").is_empty()),
        _ => Some(port.get("port").int()),
    };
    let wanted = asked.to_string().parse::<i64>().ok();
    let is_asked = |port: &Field<'c>| {
        if wanted.is_some() { number(*port) == wanted } else { port.get("name").str() == asked.str() }
    };
    if let Some(port) = ports.iter().copied().find(is_asked) {
        return (hop, Some(port));
    }
    let is_shown = |port: &Field<'c>| {
        if wanted.is_some() {
            number(*port).is_some()
        } else {
            !service.is_partial() || !port.get("name").value.is_null()
        }
    };
    if !ports.iter().all(is_shown) {
        return (hop.unknown(format!("The input does not show whether {target} has the port {asked}")), None);
    }
    let word = |port: &Field<'c>| {
        let number = number(*port).map(|number| number.to_string());
        port.get("name").text().map(str::to_owned).into_iter().chain(number).join(" or ")
    };
    let why = format!(
        "{subject} asks for the port {asked}, and {target} has only {}",
        ports.iter().map(word).join(", ")
    );
    let hop =
        hop.broken(why).citing(asked, "Port").citing(ports[0].get("name").or(ports[0].get("port")), "Port:");
    (hop.fixed_by(subject, CORRECT), None)
}
