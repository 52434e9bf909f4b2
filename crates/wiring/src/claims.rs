//! Which PV a claim is bound to, or why none takes it.

use itertools::Itertools;
use mustsee_api::{LinkKind, LinkState};
use mustsee_cluster::kube::{matches_labels, quantity, selector_text};
use mustsee_cluster::{Field, Object, kinds};

use crate::hop::Hop;

const NO_PROVISIONER: &str = "kubernetes.io/no-provisioner";

/// To its PV; or, while it has none, to each PV.
pub fn volumes(claim: Object<'_>) -> Vec<Hop<'_>> {
    let name = claim.at("spec.volumeName");
    if claim.at("status.phase").str() != "Pending" && !name.is_empty() {
        return vec![Hop::naming(claim, LinkKind::BoundTo, &kinds::VOLUME.subject("", name.str()), name)];
    }
    claim.cluster().all(kinds::VOLUME).map(|volume| candidate(claim, volume).0).collect()
}

/// What is wrong with the PV that comes nearest to an unbound claim. `None` if one matches, or if a provisioner
/// should make one.
pub fn nearest_volume(claim: Object<'_>) -> Option<Hop<'_>> {
    let cluster = claim.cluster();
    let class = class_of(claim).text().map(|name| cluster.get(kinds::STORAGE_CLASS, "", name));
    let is_static =
        class.is_none_or(|class| class.is_some_and(|class| class.at("provisioner").str() == NO_PROVISIONER));
    let candidates = cluster.all(kinds::VOLUME).filter(|_| is_static).map(|volume| candidate(claim, volume));
    let (hop, _) = candidates.min_by_key(|(hop, distance)| (*distance, hop.state))?;
    (hop.state != LinkState::Ok).then_some(hop)
}

/// For a claim or a PV.
pub(crate) fn class(object: Object<'_>) -> Option<Hop<'_>> {
    let name = class_of(object);
    let hop = Hop::naming(object, LinkKind::HasClass, &kinds::STORAGE_CLASS.subject("", name.text()?), name);
    // Between a static PV and its claim, a class is only a name that both must have.
    let needs_class = object.kind() == kinds::CLAIM && object.at("status.phase").str() == "Pending";
    (needs_class || !hop.is_broken()).then_some(hop)
}

pub(crate) fn attachments(volume: Object<'_>) -> impl Iterator<Item = Hop<'_>> {
    let all = volume.cluster().all(kinds::VOLUME_ATTACHMENT);
    all.filter(move |own| own.at("spec.source.persistentVolumeName").str() == volume.name()).map(
        move |attachment| {
            let (node, error) = (attachment.at("spec.nodeName"), attachment.at("status.attachError.message"));
            let hop = Hop::between(volume, LinkKind::AttachedBy, attachment).citing(error.or(node), "");
            match error.text() {
                _ if attachment.at("status.attached").is_true() => {
                    hop.because(format!("It is attached to node {node}"))
                }
                Some(error) => hop.broken(format!("It cannot be attached to node {node}: {error}")),
                None => hop.unknown(format!("It is not yet attached to node {node}")),
            }
        },
    )
}

fn class_of(object: Object<'_>) -> Field<'_> {
    object.annotation("volume.beta.kubernetes.io/storage-class").or(object.at("spec.storageClassName"))
}

/// Also says how far the PV is from matching. One that another claim has is further off than one that differs in a field.
fn candidate<'c>(claim: Object<'c>, volume: Object<'c>) -> (Hop<'c>, usize) {
    let (owner, named) = (volume.at("spec.claimRef"), claim.at("spec.volumeName"));
    let is_reserved_for_it = (owner.get("namespace").str(), owner.get("name").str())
        == (claim.namespace(), claim.name())
        && owner.get("uid").text().is_none_or(|uid| uid == claim.at("metadata.uid").str())
        && volume.at("status.phase").str() != "Released";
    let (asked, capacity) = (claim.at("spec.resources.requests.storage"), volume.at("spec.capacity.storage"));
    let (modes, offered) = (claim.at("spec.accessModes"), volume.at("spec.accessModes"));
    let (classes, selector) = ([claim, volume].map(class_of), claim.at("spec.selector"));
    let volume_modes =
        [claim, volume].map(|object| object.at("spec.volumeMode").text().unwrap_or("Filesystem"));
    let class_name = |class: Field<'_>| {
        class.text().map_or("no StorageClass".to_owned(), |name| format!("the StorageClass {name}"))
    };
    let mut mismatches: Vec<(String, Field<'c>, &str)> = Vec::new();
    let mut add = |is_wrong: bool, why: String, field, words| {
        mismatches.extend(is_wrong.then_some((why, field, words)))
    };

    let is_taken = !owner.is_empty() && !is_reserved_for_it;
    let holder = format!("{}/{}", owner.get("namespace"), owner.get("name"));
    let held = match volume.at("status.phase").str() {
        "Released" => format!("is Released, and still names the deleted claim {holder}"),
        _ => format!("is already bound to {holder}"),
    };
    add(is_taken, held, owner.get("name"), owner.get("name").str());
    add(
        !volume.at("metadata.deletionTimestamp").is_empty(),
        "is being deleted".to_owned(),
        volume.at("metadata.deletionTimestamp"),
        "",
    );
    add(
        named.text().is_some_and(|name| name != volume.name()),
        format!("is not {named}, which the claim names"),
        named,
        "",
    );
    let why = format!("has {}, and the claim asks for {}", class_name(classes[1]), class_name(classes[0]));
    add(!is_reserved_for_it && classes[0].str() != classes[1].str(), why, classes[1], "StorageClass");
    let why = format!("has a capacity of {capacity}, and the claim asks for {asked}");
    add(!capacity.is_empty() && quantity(capacity.value) < quantity(asked.value), why, capacity, "Capacity");
    let why = format!(
        "has the access modes {}, and the claim asks for {}",
        offered.items().join(", "),
        modes.items().join(", ")
    );
    let lacks_mode = modes.items().any(|mode| offered.items().all(|own| own.str() != mode.str()));
    add(!offered.is_empty() && lacks_mode, why, offered, "Access Modes");
    let why = format!("has the volume mode {}, and the claim asks for {}", volume_modes[1], volume_modes[0]);
    add(volume_modes[0] != volume_modes[1], why, volume.at("spec.volumeMode"), "VolumeMode");
    let is_unselected = !selector.is_empty() && !matches_labels(selector, volume.at("metadata.labels"));
    let why = format!("does not match the claim's selector {}", selector_text(selector));
    add(
        !is_reserved_for_it && named.is_empty() && volume.shows("metadata.labels") && is_unselected,
        why,
        selector,
        "",
    );

    let (hop, name) = (Hop::between(claim, LinkKind::Matches, volume), volume.name());
    let distance = 2 * mismatches.len() + usize::from(is_taken);
    let hop = match &mismatches[..] {
        // `oc describe` hides what an unbound claim asks for.
        [] if claim.is_partial() || volume.is_partial() => hop
            .unknown(format!(
                "PV {name} is free and of the same class, so the claim's capacity, access mode or selector must rule it out (it has {capacity}, {})",
                offered.items().join(", ")
            ))
            .citing(capacity, "Capacity"),
        [] => hop.because(format!("PV {name} matches")),
        all => {
            let hop = all.iter().fold(hop, |hop, (_, field, words)| hop.citing(*field, words));
            hop.broken(format!("PV {name} {}", all.iter().map(|(why, ..)| why).join("; it ")))
        }
    };
    (hop, distance)
}
