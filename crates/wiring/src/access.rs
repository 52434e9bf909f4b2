//! Who may do what, by the bindings and roles that were collected, and what lets a pod use its SCC.

use itertools::Itertools;
use mustsee_api::{Access, AccessQuery, Grant, LinkKind, Permitted, SCHEMA, Subject};
use mustsee_cluster::{Cluster, Field, Kind, Object, kinds};

use crate::hop::Hop;

/// The API server lets this group do anything, whatever the bindings say.
const MASTERS: &str = "system:masters";

/// `kind` is the one that the query's resource names, if the input knows it.
pub fn who_can(cluster: &Cluster, query: &AccessQuery, kind: Option<Kind<'_>>) -> Access {
    let (named, subresource) =
        query.resource.split_once('/').map_or((&*query.resource, None), |(own, part)| (own, Some(part)));
    let (plural, group) = kind.map_or_else(
        || named.split_once('.').map_or((named.to_owned(), ""), |(plural, group)| (plural.to_owned(), group)),
        |kind| (kind.plural(), kind.group),
    );
    let resources = [
        Some(subresource.map_or(plural.clone(), |part| format!("{plural}/{part}"))),
        subresource.map(|part| format!("*/{part}")),
    ];
    let allows = |rule: Field<'_>| {
        let has =
            |key, wanted: &str| rule.get(key).items().any(|own| own.str() == "*" || own.str() == wanted);
        has("verbs", &query.verb)
            && has("apiGroups", group)
            && resources.iter().flatten().any(|resource| has("resources", resource))
            && (rule.get("resourceNames").is_empty()
                || rule.get("resourceNames").items().any(|own| own.str() == query.name))
    };
    let groups = groups_of(cluster, &query.user, &query.groups);
    let (mut grants, mut lacking) = (Vec::new(), Vec::new());
    for binding in bindings(cluster, &query.namespace) {
        let subjects = binding
            .at("subjects")
            .items()
            .filter(|own| query.user.is_empty() || is_one_of(*own, &query.user, &groups))
            .collect_vec();
        let role = role_of(binding);
        match cluster.find(&role).filter(|_| !subjects.is_empty()) {
            Some(found) if found.at("rules").items().any(allows) => {
                grants.extend(subjects.into_iter().map(|own| grant(own, &role)))
            }
            None if !subjects.is_empty()
                && cluster
                    .complete_list(Kind::of(&role), role.namespace.as_deref().unwrap_or_default())
                    .is_none() =>
            {
                lacking.push(role.to_string())
            }
            _ => {}
        }
    }
    let lists = [(kinds::CLUSTER_ROLE_BINDING, ""), (kinds::ROLE_BINDING, &*query.namespace)];
    let needed = lists.into_iter().take(if query.namespace.is_empty() { 1 } else { 2 });
    lacking.extend(
        needed
            .filter(|(kind, namespace)| cluster.complete_list(*kind, namespace).is_none())
            .map(|(kind, _)| format!("all {}s", kind.name)),
    );
    let is_person = !query.user.is_empty() && !query.user.starts_with("system:");
    if is_person && cluster.version().is_some() && cluster.complete_list(kinds::GROUP, "").is_none() {
        lacking.push("all Groups".to_owned());
    }
    let permitted = match () {
        _ if !grants.is_empty() || groups.iter().any(|group| group == MASTERS) => Permitted::Yes,
        _ if lacking.is_empty() => Permitted::No,
        _ => Permitted::Unknown,
    };
    Access { schema: SCHEMA, permitted, grants, lacking: lacking.into_iter().unique().collect() }
}

pub(crate) fn runs_as(pod: Object<'_>) -> Option<Hop<'_>> {
    let name = pod.at("spec.serviceAccountName");
    let account = kinds::SERVICE_ACCOUNT.subject(pod.namespace(), name.text()?);
    let hop = Hop::naming(pod, LinkKind::RunsAs, &account, name);
    // The API server admits no pod whose ServiceAccount is missing, so one that was not collected is no doubt.
    Some(if hop.is_broken() {
        hop
    } else {
        Hop::new(pod.subject(), LinkKind::RunsAs, Some(&account)).citing(name, name.str())
    })
}

/// From a pod's ServiceAccount to the SCC that admitted the pod, through the binding that grants it.
pub(crate) fn to_scc(pod: Object<'_>) -> Vec<Hop<'_>> {
    let (cluster, admitted, mut hops) = (pod.cluster(), pod.annotation("openshift.io/scc"), Vec::new());
    let Some((account, scc)) = runs_as(pod).and_then(|hop| hop.to).zip(admitted.text()) else { return hops };
    let scc = kinds::SCC.subject("", scc);
    let user = user_of(&account);
    let groups = groups_of(cluster, &user, &[]);
    let listed = cluster.find(&scc).and_then(|scc| {
        let mut groups = scc.at("groups").items().filter(|own| groups.iter().any(|group| group == own.str()));
        scc.at("users").items().find(|own| own.str() == user).or_else(|| groups.next())
    });
    let query = AccessQuery {
        verb: "use".into(),
        name: scc.name.clone(),
        namespace: pod.namespace().into(),
        user,
        ..AccessQuery::default()
    };
    let access = who_can(cluster, &query, Some(kinds::SCC));
    let direct = Hop::new(&account, LinkKind::AdmittedBy, Some(&scc)).citing(admitted, "openshift.io/scc");
    match (listed, access.grants.first().and_then(|grant| Some((grant, cluster.find(&grant.binding)?)))) {
        (Some(listed), _) => hops
            .push(direct.because(format!("The SCC admitted the pod, and lists {listed}")).citing(listed, "")),
        (None, Some((grant, binding))) => hops.extend([
            Hop::new(&account, LinkKind::GrantedBy, Some(binding.subject()))
                .because(format!("It names {}", grant.who))
                .citing(binding.at("subjects"), ""),
            Hop::new(binding.subject(), LinkKind::Grants, Some(&scc))
                .because(format!("{} may use the SCC, which admitted the pod", grant.role))
                .citing(admitted, "openshift.io/scc"),
        ]),
        // It may also have been admitted for the user who created it.
        (None, None) => {
            hops.push(direct.unknown(
                "The SCC admitted the pod, and no collected binding grants it to this ServiceAccount",
            ))
        }
    }
    hops
}

/// To the bindings that name a ServiceAccount itself, and on to their roles.
pub(crate) fn of_account(account: Object<'_>) -> Vec<Hop<'_>> {
    let user = user_of(account.subject());
    let is_named =
        |binding: &Object<'_>| binding.at("subjects").items().any(|own| is_one_of(own, &user, &[]));
    let cluster = account.cluster();
    let named =
        cluster.all(kinds::CLUSTER_ROLE_BINDING).chain(cluster.all(kinds::ROLE_BINDING)).filter(is_named);
    named
        .flat_map(|binding| [Hop::between(account, LinkKind::GrantedBy, binding), to_role(binding)])
        .collect()
}

pub(crate) fn to_role(binding: Object<'_>) -> Hop<'_> {
    Hop::naming(binding, LinkKind::Grants, &role_of(binding), binding.at("roleRef.name"))
}

fn bindings<'c>(cluster: &'c Cluster, namespace: &str) -> impl Iterator<Item = Object<'c>> + use<'c> {
    cluster.all(kinds::CLUSTER_ROLE_BINDING).chain(cluster.within(kinds::ROLE_BINDING, namespace))
}

fn role_of(binding: Object<'_>) -> Subject {
    match binding.at("roleRef.kind").str() {
        "Role" => kinds::ROLE.subject(binding.namespace(), binding.at("roleRef.name").str()),
        _ => kinds::CLUSTER_ROLE.subject("", binding.at("roleRef.name").str()),
    }
}

fn user_of(account: &Subject) -> String {
    format!("system:serviceaccount:{}:{}", account.namespace.as_deref().unwrap_or_default(), account.name)
}

fn groups_of(cluster: &Cluster, user: &str, given: &[String]) -> Vec<String> {
    let mut groups = given.to_vec();
    groups.push(
        if user == "system:anonymous" { "system:unauthenticated" } else { "system:authenticated" }.to_owned(),
    );
    // As with `oc --as`, groups that are given take the place of a ServiceAccount's own.
    if let Some((namespace, _)) = user
        .strip_prefix("system:serviceaccount:")
        .and_then(|rest| rest.split_once(':'))
        .filter(|_| given.is_empty())
    {
        groups.extend(["system:serviceaccounts".to_owned(), format!("system:serviceaccounts:{namespace}")]);
    }
    let own = cluster
        .all(kinds::GROUP)
        .filter(|group| group.at("users").items().any(|member| member.str() == user));
    groups.extend(own.map(|group| group.name().to_owned()));
    groups
}

fn account_of(subject: Field<'_>) -> Subject {
    kinds::SERVICE_ACCOUNT.subject(
        subject.get("namespace").text().unwrap_or(subject.object.namespace()),
        subject.get("name").str(),
    )
}

fn is_one_of(subject: Field<'_>, user: &str, groups: &[String]) -> bool {
    match subject.get("kind").str() {
        "Group" => groups.iter().any(|group| group == subject.get("name").str()),
        "ServiceAccount" => user_of(&account_of(subject)) == user,
        _ => subject.get("name").str() == user,
    }
}

fn grant(subject: Field<'_>, role: &Subject) -> Grant {
    let (kind, name) = (subject.get("kind").str(), subject.get("name"));
    let group = subject.object.cluster().get(kinds::GROUP, "", name.str()).filter(|_| kind == "Group");
    Grant {
        who: if kind == "ServiceAccount" {
            account_of(subject).to_string()
        } else {
            format!("{kind} {name}")
        },
        members: group
            .into_iter()
            .flat_map(|group| group.at("users").items())
            .map(|member| member.to_string())
            .collect(),
        binding: subject.object.subject().clone(),
        role: role.clone(),
        evidence: name.cite(),
    }
}
