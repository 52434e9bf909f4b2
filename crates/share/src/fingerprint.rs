//! Two short marks of a bundle's content, which tell nothing of that content.
//!
//! Each is a sum of hashes. Neither names nor order count, so repacking changes nothing. Links and case files store the
//! fingerprint, and stored work is encrypted under the secret, so both methods must stay as they are.

use std::borrow::Cow;

use mustsee_base::{ATTACHED, tree_start};
use mustsee_bundle::{Member, read_up_to};
use mustsee_cluster::{Cluster, Layout, Object};
use twox_hash::XxHash64;

const HEAD_BYTES: usize = 64 << 10;

/// Of the objects, or of the heads of the files where there are none. It changes when a release finds more objects.
pub fn fingerprint(cluster: &Cluster) -> String {
    let [sum] = match cluster.objects().len() {
        0 => sums([0], cluster.bundle().members().iter().map(|member| head(cluster, member))),
        _ => sums([0], cluster.objects().map(text)),
    };
    format!("{:012x}", sum >> 16)
}

/// Of the objects that a gather wrote, or else of the files. Objects that were made out in other text do not count,
/// since a later release may read that text better, and must still get the same secret.
pub fn secret(cluster: &Cluster) -> String {
    const SEEDS: [u64; 3] = [1, 2, 3];
    let is_own = |path: &str| !path.starts_with(ATTACHED) && cluster.scope().holds(path);
    let is_gathered = |object: &Object<'_>| match cluster.layout() {
        _ if object.is_partial() || !is_own(object.path()) => false,
        Layout::Inspect => tree_start(object.path()).is_some(),
        layout => matches!(layout, Layout::CiArtifacts | Layout::Insights | Layout::SupportBundle),
    };
    let mut gathered = cluster.objects().filter(is_gathered).peekable();
    let files = cluster.bundle().members().iter().filter(|member| is_own(&member.path));
    let with_size = |member: &Member| [&head(cluster, member)[..], &member.size.to_le_bytes()].concat();
    let sums = if gathered.peek().is_some() {
        sums(SEEDS, gathered.map(text))
    } else {
        sums(SEEDS, files.map(with_size))
    };
    sums.map(|sum| format!("{sum:016x}")).concat()
}

fn sums<const COUNT: usize>(
    seeds: [u64; COUNT],
    parts: impl Iterator<Item = impl AsRef<[u8]>>,
) -> [u64; COUNT] {
    parts.fold([0; COUNT], |sums, part| {
        std::array::from_fn(|at| sums[at].wrapping_add(XxHash64::oneshot(seeds[at], part.as_ref())))
    })
}

fn text(object: Object<'_>) -> Cow<'_, [u8]> {
    match object.text() {
        Cow::Borrowed(text) => text.as_bytes().into(),
        Cow::Owned(text) => text.into_bytes().into(),
    }
}

fn head(cluster: &Cluster, member: &Member) -> Vec<u8> {
    let mut head = Vec::new();
    // What can be read of a damaged file tells bundles apart as well.
    let _ = read_up_to(&*cluster.bundle().content(member), 0, HEAD_BYTES, &mut head);
    head
}
