//! Follows an archive's links to files and folders inside it, and lists those that lead elsewhere.

use std::collections::BTreeSet;

use super::{Entry, Link, Walk};

/// How many times links to links are followed.
const ROUNDS: usize = 3;
/// Links to folders can multiply a bundle, so they may add only so many files.
const MOST_LINKED_FILES: usize = 100_000;
const SYSTEM_FOLDERS: [&str; 7] = ["proc/", "sys/", "dev/", "etc/", "run/", "usr/", "lib/"];

impl Walk<'_> {
    pub(super) async fn follow_links(&mut self) {
        let mut links = std::mem::take(&mut self.links);
        // A sosreport copies /proc, /sys and /etc with their thousands of links, and no log is among them.
        let paths = self.bundle.members.iter().map(|member| &member.path);
        let sosreports: BTreeSet<&str> =
            paths.filter_map(|path| Some(path.split_once("sos_commands/")?.0)).collect();
        links.retain(|link| {
            let mut below = sosreports.iter().filter_map(|root| link.path.strip_prefix(root));
            !below.any(|path| SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder)))
        });
        let mut allowance = MOST_LINKED_FILES;
        for _ in 0..ROUNDS {
            if links.is_empty() {
                return;
            }
            let mut files: Vec<_> =
                self.bundle.members.iter().map(|member| (member.path.clone(), member.id)).collect();
            files.sort();
            let mut open = Vec::new();
            for link in links {
                let target = link.target.as_deref().unwrap_or("/");
                let folder = format!("{target}/");
                let inside = files[files.partition_point(|(path, _)| *path < folder)..].iter();
                let inside = inside.map_while(|(path, id)| {
                    Some((format!("{}/{}", link.path, path.strip_prefix(&folder)?), *id))
                });
                let found: Vec<_> = match self.bundle.by_path.get(target) {
                    Some(id) => vec![(link.path.clone(), *id)],
                    // A link to a folder above it leads only to files that are read already.
                    None if link.path.starts_with(&folder) || target.is_empty() => continue,
                    None => inside.take(allowance + 1).collect(),
                };
                if found.is_empty() || found.len() > allowance {
                    allowance = if found.is_empty() { allowance } else { 0 };
                    open.push(link);
                    continue;
                }
                allowance -= found.len() - 1;
                for (path, id) in found {
                    let member = self.bundle.member(id);
                    let (size, modified, stored) = (member.size, member.modified, member.stored());
                    self.add(Entry { path, size, modified, stored, alone: false, must_verify: false }, 1)
                        .await;
                }
            }
            links = open;
        }
        for Link { path, target } in links {
            let (Ok(target) | Err(target)) = target;
            self.report(
                &path,
                format!("it is a link to {target}, which is not in the input or is too large to repeat"),
            );
        }
    }
}

/// The path that a symbolic link at `link` means by `target`.
pub(super) fn beside(link: &str, target: &str) -> Result<String, String> {
    let mut parts: Vec<&str> = link.split('/').collect();
    parts.pop();
    for part in target.split('/') {
        match part {
            _ if target.starts_with('/') => return Err(target.to_owned()),
            ".." => drop(parts.pop().ok_or(target)?),
            "" | "." => {}
            name => parts.push(name),
        }
    }
    Ok(parts.join("/"))
}
