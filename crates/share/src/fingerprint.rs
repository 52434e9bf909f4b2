//! A short mark of a bundle's content, which tells nothing of that content.

use mustsee_bundle::{Member, read_up_to};
use mustsee_cluster::Cluster;
use twox_hash::XxHash64;

const HEAD_BYTES: usize = 64 << 10;

/// A sum over the objects, or over the heads of the files where there are none. Neither names nor order
/// count, so repacking changes nothing. Links store it: the method must stay as it is.
pub fn fingerprint(cluster: &Cluster) -> String {
    let hash = |bytes: &[u8]| XxHash64::oneshot(0, bytes);
    let head = |member: &Member| {
        let mut head = Vec::new();
        // What can be read of a damaged file tells bundles apart as well.
        let _ = read_up_to(&*cluster.bundle().content(member), 0, HEAD_BYTES, &mut head);
        hash(&head)
    };
    let sum = if cluster.objects().len() == 0 {
        cluster.bundle().members().iter().map(head).fold(0, u64::wrapping_add)
    } else {
        cluster.objects().map(|object| hash(object.text().as_bytes())).fold(0, u64::wrapping_add)
    };
    format!("{:012x}", sum >> 16)
}
