//! The two things behind `APIServicesAvailable: PreconditionNotReady`.

use mustsee_api::Source;
use mustsee_cluster::Presence;
use mustsee_cluster::kube::{Minor, Operator};

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "api-precondition",
    explanation: "From 4.16, openshift-apiserver and authentication are Available only if their API server \
                  has a ready endpoint and the ConfigMap `kube-system/bootstrap` says `status: complete`. \
                  Both failures give the same message, and nothing names the ConfigMap. With no ready \
                  endpoint, the walk goes on to the pods. While all is well, a missing ConfigMap is a risk \
                  for the next update.",
    needs: Needs::Other(|cluster| {
        cluster
            .complete_list(kinds::CONFIG_MAP, "kube-system")
            .is_none()
            .then_some("list of kube-system's ConfigMaps")
    }),
    check,
};

const SERVERS: [(&str, &str); 2] =
    [("openshift-apiserver", "openshift-apiserver"), ("authentication", "openshift-oauth-apiserver")];
const FIRST_TO_CHECK: Minor = Minor(4, 16);

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let cluster = graph.cluster;
    let (state, proof): (&str, Option<Source>) =
        match cluster.presence(kinds::CONFIG_MAP, "kube-system", "bootstrap") {
            Presence::Present(map) if map.at("data.status").str() == "complete" => return Vec::new(),
            Presence::Present(map) => ("does not say status: complete", Some(map.at("data.status").cite())),
            Presence::Absent(list) => ("is missing", Some(list)),
            Presence::NotCollected => ("is probably missing or incomplete", None),
        };
    let endpoints = |hit: &Hit<'_, '_>| {
        SERVERS
            .iter()
            .find(|(name, _)| *name == hit.subject().name)
            .map(|(_, namespace)| cluster.get(kinds::ENDPOINTS, namespace, "api"))
    };
    let mut held = graph.hits(pattern!("PreconditionNotReady"));
    held.retain(|hit| {
        // An operator reports its new version only once it is Available, so one that holds the update may be new.
        let operator = Operator(hit.fault.object);
        let release = if graph.situation.frontier.contains(&operator) {
            cluster.release()
        } else {
            Minor::parse(operator.version()).or(cluster.release())
        };
        let has_backend = endpoints(hit)
            .is_some_and(|endpoints| endpoints.is_none_or(|endpoints| graph.fault(endpoints).is_none()));
        has_backend
            && !hit.fault.says(pattern!("no apiserver.* pods available"))
            && release >= Some(FIRST_TO_CHECK)
    });
    let subject = kinds::CONFIG_MAP.subject("kube-system", "bootstrap");
    let remedy = "If the installation did finish and the bootstrap machine is gone: `oc -n kube-system \
                  create configmap bootstrap --from-literal=status=complete`, or correct its status.";
    let risk = "The etcd and network operators read it too, and take it to mean that bootstrap is over.";
    if held.is_empty() {
        let is_installed = cluster.version().is_some_and(|version| version.last_completed().is_some());
        let is_hosted = cluster
            .config(kinds::INFRASTRUCTURE)
            .is_some_and(|config| config.at("status.controlPlaneTopology").str() == "External");
        let draft = Draft::new(
            Standing::Risk,
            &subject,
            format!("{subject} {state}, which will stall an update to 4.16 or later"),
        )
        .detail(
            "From 4.16, openshift-apiserver and authentication stay unavailable until it says that the \
             installation is complete.",
        );
        return proof
            .filter(|_| is_installed && !is_hosted)
            .map(|proof| draft.remedy(remedy, risk).citing([proof]))
            .into_iter()
            .collect();
    }
    if graph.situation.phase == Phase::Installing {
        return Vec::new();
    }
    let ready = held.iter().filter_map(|hit| endpoints(hit)?).collect_vec();
    let other = if ready.is_empty() {
        "The endpoints were not collected."
    } else {
        "The endpoints are ready, which leaves the ConfigMap."
    };
    let names = some_of(subjects(&held).map(|operator| operator.name.as_str()));
    let draft =
        Draft::new(Standing::Young, &subject, format!("{subject} {state}, which keeps {names} unavailable"))
            .detail(format!(
                "PreconditionNotReady has two causes: no ready API server endpoint, or this ConfigMap not \
                 saying `status: complete`. {other} Operators check it only from 4.16, so a cluster can run \
                 for years without it."
            ))
            .remedy(remedy, risk)
            .confidence(if proof.is_none() && ready.is_empty() {
                Confidence::Possible
            } else {
                Confidence::Confirmed
            })
            .unproven_if(proof.is_none(), "oc -n kube-system get configmap bootstrap -o yaml");
    let standing = if proof.is_some() { Standing::Cause } else { Standing::Latent };
    let draft = Draft { standing, ..draft }
        .since(held[0].fault.since)
        .covering(subjects(&held))
        .citing(proof)
        .citing(held.iter().map(Hit::cite));
    vec![draft.citing(ready.iter().filter_map(|endpoints| {
        Some(endpoints.at("subsets").items().next()?.get("addresses").items().next()?.get("ip").cite())
    }))]
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn the_missing_config_map_is_confirmed_only_by_its_list() {
        let mut sketch = mustsee_example::broken();
        assert_eq!(RULE.blames(&sketch, "ConfigMap kube-system/bootstrap").confidence, Confidence::Confirmed);
        assert!(
            RULE.blames(sketch.remove("ConfigMap", ""), "ConfigMap kube-system/bootstrap").collect.is_some()
        );
    }

    #[test]
    fn without_ready_endpoints_it_is_only_a_risk() {
        assert_eq!(
            RULE.roles(mustsee_example::broken().patch("Endpoints", "api", json!({"subsets": []}))),
            [Role::Risk]
        );
        assert_eq!(RULE.roles(&healthy()), []);
    }
}
