//! One archive of everything that a user needs, with checksums.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, OS};
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use crate::licences;
use crate::paths::{COMMAND_LINE, SINGLE_FILE, SITE};

const NAME: &str = concat!("mustsee-", env!("CARGO_PKG_VERSION"));
const LICENCES: &str = "THIRD-PARTY-LICENSES.txt";
const CHECKSUMS: &str = "SHA256SUMS";

pub fn write(sh: &Shell) -> Result<()> {
    // The site is often copied by itself.
    let licences = licences::text(sh)?;
    sh.write_file(format!("{SITE}/{LICENCES}"), &licences)?;
    sh.copy_file("LICENSE", SITE)?;

    let mut files = BTreeMap::from([(LICENCES.to_owned(), licences.into_bytes())]);
    for folder in [SITE, "docs"] {
        for file in sh.read_dir(folder)? {
            let name = format!(
                "{}/{}",
                folder.trim_start_matches("dist/"),
                file.file_name().unwrap_or_default().display()
            );
            files.insert(name, sh.read_binary_file(file)?);
        }
    }
    for file in [SINGLE_FILE, COMMAND_LINE, "LICENSE", "README.md", "ARCHITECTURE.md", "CHANGELOG.md"] {
        files.insert(file.trim_start_matches("dist/").to_owned(), sh.read_binary_file(file)?);
    }
    files.insert(
        CHECKSUMS.to_owned(),
        files.iter().map(|(name, bytes)| checksum(name, bytes)).collect::<String>().into(),
    );

    let (name, archive) = (archive_name(), pack(&files)?);
    let loose = ["mustsee.html", "mustsee"].map(|name| checksum(name, &files[name])).concat();
    sh.write_file(format!("dist/{CHECKSUMS}"), checksum(&name, &archive) + &loose)?;
    eprintln!("Wrote {COMMAND_LINE}, dist/{name} and dist/{CHECKSUMS}");
    Ok(sh.write_file(format!("dist/{name}"), archive)?)
}

/// Unpacks the archive away from the checkout, and runs its main job there.
pub fn check(sh: &Shell) -> Result<()> {
    let folder = sh.create_temp_dir()?;
    let archive = sh.current_dir().join("dist").join(archive_name());
    let _inside = sh.push_dir(folder.path());
    cmd!(sh, "tar xzf {archive} --strip-components 1").run()?;
    cmd!(sh, "sha256sum --check --quiet {CHECKSUMS}").run()?;
    let verdict = cmd!(sh, "./mustsee triage -")
        .stdin("$ oc get co\ndns 4.16.1 True False True 2d DNS is degraded\n")
        .read()?;
    anyhow::ensure!(verdict.starts_with("PROBLEM"), "the released command printed: {verdict}");
    anyhow::ensure!(sh.read_file(LICENCES)?.contains("\nyew "), "{LICENCES} lacks the page's crates");
    Ok(())
}

fn archive_name() -> String {
    format!("{NAME}-{ARCH}-{OS}.tar.gz")
}

fn checksum(name: &str, bytes: &[u8]) -> String {
    format!("{:x}  {name}\n", Sha256::digest(bytes))
}

fn pack(files: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
    // 2020: a fixed time keeps the archive the same from build to build, and tar warns of 1970.
    const MODIFIED: u64 = 1_577_836_800;
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for (name, bytes) in files {
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        header.set_mode(if name == "mustsee" { 0o755 } else { 0o644 });
        header.set_mtime(MODIFIED);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, Path::new(NAME).join(name), &bytes[..])?;
    }
    Ok(archive.into_inner()?.finish()?)
}
