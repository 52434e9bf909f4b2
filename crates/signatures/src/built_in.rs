//! The catalogue that ships with the product. Its tests check it, and write its reference page.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::catalogue::Catalogue;
use crate::pack::Pack;
use crate::signature::Signature;
use crate::starting_words::StartingWords;

struct Family {
    /// What `build.rs` made of the file.
    json: &'static str,
    #[cfg(test)]
    title: &'static str,
    #[cfg(test)]
    yaml: &'static str,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    signatures: Vec<Signature>,
    starts: Vec<StartingWords>,
}

macro_rules! families {
    ($folder:literal, $($file:literal: $title:literal,)+) => {
        &[$(Family {
            json: include_str!(concat!(env!("OUT_DIR"), "/", $folder, "/", $file, ".json")),
            #[cfg(test)]
            title: $title,
            #[cfg(test)]
            yaml: include_str!(concat!("../", $folder, "/", $file, ".yaml")),
        }),+]
    };
}

/// Of two signatures that are equal in all else, the earlier one is quoted.
const FAMILIES: &[Family] = families! {
    "catalogue",
    "installer": "Installer and bootstrap",
    "cloud": "Cloud quota and credentials",
    "machine-config": "Machine Config Operator",
    "rpm-ostree": "rpm-ostree",
    "kubelet": "Kubelet and scheduler",
    "crio": "CRI-O",
    "kernel": "Kernel, SELinux and systemd",
    "etcd": "etcd",
    "network": "OVN-Kubernetes, SDN and Multus",
    "storage": "Storage",
    "olm": "OLM",
    "registry": "Registries",
    "admission": "Admission",
    "operators": "Cluster operators",
    "cluster-config": "Cluster configuration",
    "dns": "DNS",
    "tls": "Proxy and TLS",
    "node-noise": "Harmless on nodes",
    "cluster-noise": "Harmless in pods",
};

const PACKS: &[Family] = families! {
    "packs",
    "openshift": "OpenShift's alerts",
    "ceph": "ODF and Rook",
    "virtualization": "OpenShift Virtualization",
    "hypershift": "HyperShift",
    "acm": "ACM",
    "cert-manager": "cert-manager",
    "oadp": "OADP",
    "logging": "Logging",
    "gitops": "GitOps",
};

fn files() -> impl Iterator<Item = &'static Family> {
    FAMILIES.iter().chain(PACKS)
}

pub(crate) fn packs() -> &'static [Pack] {
    static READ: LazyLock<Vec<Pack>> =
        LazyLock::new(|| PACKS.iter().filter_map(|pack| serde_json::from_str(pack.json).ok()).collect());
    &READ
}

/// A test checks these files as it does a user's, so that no verdict waits for that.
pub fn built_in() -> &'static Catalogue {
    static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
        let read = |family: &Family| serde_json::from_str::<File>(family.json).unwrap_or_default();
        let (signatures, starts) =
            files().map(read).flat_map(|file| file.signatures.into_iter().zip(file.starts)).unzip();
        Catalogue::with_starts(signatures, starts)
    });
    &CATALOGUE
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::Depth;

    /// With their samples and sources.
    fn written(family: &Family) -> Vec<Signature> {
        serde_yaml::from_str::<File>(family.yaml).unwrap().signatures
    }

    /// The text of `docs/known-errors.md`.
    fn reference() -> String {
        let row = |signature: Signature| {
            let depth =
                format!("{:?}{}", signature.depth, if signature.transient { ", transient" } else { "" });
            let cells = [
                format!("`{}`", signature.id),
                depth.to_lowercase(),
                signature.title,
                signature.upstream.unwrap_or_default(),
            ];
            format!("| {} |\n", cells.iter().map(|cell| cell.replace('|', "\\|")).join(" | "))
        };
        let family = |family: &Family| {
            let rows: String = written(family).into_iter().map(row).collect();
            format!("\n## {}\n\n| Id | Depth | Error | Printed by |\n|---|---|---|---|\n{rows}", family.title)
        };
        format!(
            "# Known errors\n\nGenerated from `crates/signatures/catalogue` and `packs`, which have each pattern, meaning and \
         remedy. The {} entries are model-written. [Signatures](signatures.md) explains the fields.\n{}",
            built_in().signatures().len(),
            files().filter(|family| !written(family).is_empty()).map(family).join("")
        )
    }

    #[test]
    fn every_file_is_valid_and_read_whole() {
        let check = |family: &Family| {
            Catalogue::parse(family.yaml).unwrap_or_else(|reason| panic!("{}: {reason}", family.title))
        };
        assert_eq!(
            files().map(|family| check(family).signatures().len()).sum::<usize>(),
            built_in().signatures().len()
        );
        let count =
            |folder| std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap().count();
        assert_eq!(
            [count("catalogue"), count("packs"), packs().len()],
            [FAMILIES.len(), PACKS.len(), PACKS.len()]
        );
    }

    #[test]
    fn every_kind_has_a_source_and_a_sample_on_each_side() {
        for rules in PACKS.iter().flat_map(|pack| serde_yaml::from_str::<Pack>(pack.yaml).unwrap().kinds) {
            let troubled =
                rules.samples.iter().filter(|sample| sample.state >= crate::State::Warning).count();
            assert!(
                rules.upstream.is_some() && (1..rules.samples.len()).contains(&troubled),
                "{}",
                rules.kind
            );
        }
    }

    #[test]
    fn every_entry_is_complete_and_fires_on_its_sample_alone() {
        let ids = built_in().signatures().map(|signature| &signature.id).collect_vec();
        assert_eq!(ids.iter().duplicates().next(), None);
        for signature in files().flat_map(written) {
            let (id, is_noise) = (&signature.id, signature.depth == Depth::Noise);
            let found =
                |line: &Option<String>| built_in().matches(&line.as_ref().expect(id).replace("\\\"", "\""));
            let on_sample = found(&signature.sample);
            assert!(on_sample.iter().any(|found| found.signature.id == *id), "{id} misses its sample");
            assert!(found(&signature.near_miss).iter().all(|found| found.signature.id != *id), "{id}");
            assert!(
                is_noise || on_sample.iter().all(|found| found.signature.depth != Depth::Noise),
                "{id} is noise"
            );
            assert!(!signature.meaning.is_empty() && signature.upstream.is_some(), "{id} is incomplete");
            assert!(signature.commands.iter().all(|command| !command.lacks_caution()), "{id} states no risk");
            assert!(is_noise || !signature.commands.is_empty(), "{id} has no command");
            assert!(signature.outranks.iter().all(|other| ids.contains(&other)), "{id} outranks no entry");
        }
    }

    #[test]
    fn the_reference_is_current() {
        expect_test::expect_file!["../../../docs/known-errors.md"].assert_eq(&reference());
    }
}
