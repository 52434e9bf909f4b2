//! The three artefacts: the site, the single file and the command line.

use anyhow::Result;
use sha2::{Digest, Sha256};
use xshell::{Shell, cmd};

use crate::pack::UNSTAMPED;
use crate::paths::{COMMAND_LINE, SINGLE_FILE, SITE};
use crate::{pack, release, tools};

pub enum Profile {
    Web,
    Quick,
}

pub fn all(sh: &Shell) -> Result<()> {
    page(sh, Profile::Web)?;
    cmd!(sh, "cargo build --release --package mustsee").run()?;
    let target = sh.var("CARGO_TARGET_DIR").unwrap_or_else(|_| "target".into());
    // A program that is running cannot be overwritten.
    sh.remove_path(COMMAND_LINE)?;
    sh.copy_file(format!("{target}/release/mustsee"), COMMAND_LINE)?;
    release::write(sh)
}

/// Writes the site and the single file.
pub fn page(sh: &Shell, profile: Profile) -> Result<()> {
    tools::wasm_target(sh)?;
    tools::trunk(sh)?;
    tools::wasm_bindgen(sh)?;
    // Trunk runs offline, so that it downloads no tools of its own.
    cmd!(sh, "cargo fetch").run()?;
    sh.create_dir(SITE)?;
    // Trunk rejects the usual NO_COLOR=1.
    let profile = match profile {
        Profile::Web => "web",
        Profile::Quick => "quick",
    };
    cmd!(sh, "trunk build --release --cargo-profile {profile}").env_remove("NO_COLOR").run()?;

    let index = format!("{SITE}/index.html");
    let html = sh.read_file(&index)?;
    let packed = pack::single_file(&html, |name| Ok(sh.read_binary_file(format!("{SITE}/{name}"))?))?;
    sh.write_file(SINGLE_FILE, &packed)?;
    eprintln!("Wrote {SITE}/ and {SINGLE_FILE} ({} kB)", packed.len() / 1000);

    sh.write_file(format!("{SITE}/mustsee.html"), &packed)?;

    // With a hash of the whole build in each address, a cached worker never meets a newer page.
    let site_only = [sh.read_file(format!("{SITE}/site.js"))?, sh.read_file(format!("{SITE}/offline.js"))?];
    let build = format!("?build={:.16x}", Sha256::digest(packed + &html + &site_only.concat()));
    sh.write_file(format!("{SITE}/offline.js"), site_only[1].replace(UNSTAMPED, &build))?;
    Ok(sh.write_file(index, html.replace(UNSTAMPED, &build))?)
}
