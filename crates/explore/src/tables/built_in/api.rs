//! The API server's own kinds: access, admission, aggregation and priorities.

use itertools::Itertools;
use mustsee_api::Span;
use mustsee_cluster::{Field, Kind, Object, decode, kinds};

use super::Cells;
use super::values::{created, or};

const RBAC: &str = "rbac.authorization.k8s.io";
const ADMISSION: &str = "admissionregistration.k8s.io";
const FLOW_CONTROL: &str = "flowcontrol.apiserver.k8s.io";

pub(super) fn cells(object: Object<'_>) -> Option<Cells> {
    let text = |path: &str| object.at(path).to_string();
    let length = |path: &str| object.at(path).items().len().to_string();
    let optional = |path: &str| or(object.at(path), "<none>");
    let joined = |path: &str, keys: [&str; 2], otherwise: &str| {
        let parts = keys.iter().filter_map(|key| object.at(path).get(key).text()).join("/");
        if parts.is_empty() { otherwise.to_owned() } else { parts }
    };
    let created = created(object);
    Some(match object.kind() {
        kinds::CRD
        | Kind { group: RBAC, name: "Role" | "ClusterRole" }
        | Kind { group: "", name: "LimitRange" } => {
            vec![("CREATED AT", text("metadata.creationTimestamp"))]
        }
        Kind { group: RBAC, name: "RoleBinding" | "ClusterRoleBinding" } => {
            let name = |subject: Field<'_>| match subject.get("kind").str() {
                "ServiceAccount" => format!("{}/{}", subject.get("namespace"), subject.get("name")),
                _ => subject.get("name").to_string(),
            };
            let of = |kind: &str| {
                object
                    .at("subjects")
                    .items()
                    .filter(|subject| subject.get("kind").str() == kind)
                    .map(name)
                    .join(", ")
            };
            vec![
                ("ROLE", joined("roleRef", ["kind", "name"], "")),
                created,
                ("+USERS", of("User")),
                ("+GROUPS", of("Group")),
                ("+SERVICEACCOUNTS", of("ServiceAccount")),
            ]
        }
        kinds::CSR => request(object),
        kinds::API_SERVICE => {
            let available =
                object.condition("Available").map_or("Unknown".into(), |available| {
                    match available.reason() {
                        reason if available.status() != "True" && !reason.is_empty() => {
                            format!("{} ({reason})", available.status())
                        }
                        _ => available.status().to_owned(),
                    }
                });
            vec![
                ("SERVICE", joined("spec.service", ["namespace", "name"], "Local")),
                ("AVAILABLE", available),
                created,
            ]
        }
        kinds::MUTATING_WEBHOOKS | kinds::VALIDATING_WEBHOOKS => {
            vec![("WEBHOOKS", length("webhooks")), created]
        }
        Kind { group: ADMISSION, name: "ValidatingAdmissionPolicy" } => vec![
            ("VALIDATIONS", length("spec.validations")),
            ("PARAMKIND", joined("spec.paramKind", ["apiVersion", "kind"], "<unset>")),
            created,
        ],
        Kind { group: ADMISSION, name: "ValidatingAdmissionPolicyBinding" } => {
            let parameters = object.at("spec.paramRef");
            let named = parameters
                .get("name")
                .text()
                .map(|name| format!("{}/{name}", or(parameters.get("namespace"), "*")));
            vec![
                ("POLICYNAME", text("spec.policyName")),
                ("PARAMREF", named.unwrap_or("<unset>".into())),
                created,
            ]
        }
        Kind { group: FLOW_CONTROL, name: "FlowSchema" } => vec![
            ("PRIORITYLEVEL", text("spec.priorityLevelConfiguration.name")),
            ("MATCHINGPRECEDENCE", text("spec.matchingPrecedence")),
            ("DISTINGUISHERMETHOD", optional("spec.distinguisherMethod.type")),
            created,
            ("MISSINGPL", object.condition("Dangling").map_or("?", |dangling| dangling.status()).into()),
        ],
        Kind { group: FLOW_CONTROL, name: "PriorityLevelConfiguration" } => vec![
            ("TYPE", text("spec.type")),
            ("NOMINALCONCURRENCYSHARES", optional("spec.limited.nominalConcurrencyShares")),
            ("QUEUES", optional("spec.limited.limitResponse.queuing.queues")),
            ("HANDSIZE", optional("spec.limited.limitResponse.queuing.handSize")),
            ("QUEUELENGTHLIMIT", optional("spec.limited.limitResponse.queuing.queueLengthLimit")),
            created,
        ],
        Kind { group: "coordination.k8s.io", name: "Lease" } => {
            vec![("HOLDER", text("spec.holderIdentity")), created]
        }
        Kind { group: "scheduling.k8s.io", name: "PriorityClass" } => vec![
            ("VALUE", text("value")),
            ("GLOBAL-DEFAULT", object.at("globalDefault").is_true().to_string()),
            created,
            ("PREEMPTIONPOLICY", text("preemptionPolicy")),
        ],
        Kind { group: "apps", name: "ControllerRevision" } => {
            let owner = object.at("metadata.ownerReferences").items().next();
            let owner = owner.map(|owner| {
                format!("{}.apps/{}", owner.get("kind").str().to_lowercase(), owner.get("name"))
            });
            vec![("CONTROLLER", owner.unwrap_or("<none>".into())), ("REVISION", text("revision")), created]
        }
        _ => return None,
    })
}

fn request(object: Object<'_>) -> Cells {
    let has = |name: &&str| object.condition(name).is_some();
    let decision = ["Denied", "Approved"].into_iter().find(has).unwrap_or("Pending");
    let issued = (!object.at("status.certificate").is_empty()).then_some("Issued");
    let duration = Some(object.at("spec.expirationSeconds").int()).filter(|seconds| *seconds > 0);
    vec![
        created(object),
        ("SIGNERNAME", or(object.at("spec.signerName"), "<none>")),
        ("REQUESTOR", object.at("spec.username").to_string()),
        (
            "REQUESTEDDURATION",
            duration.map_or("<none>".into(), |seconds| Span::seconds(seconds.min(1 << 31)).to_string()),
        ),
        ("CONDITION", [decision].into_iter().chain(Some("Failed").filter(has)).chain(issued).join(",")),
        ("*SUBJECT", decode::requested_name(object.at("spec.request").str()).unwrap_or_default()),
    ]
}
