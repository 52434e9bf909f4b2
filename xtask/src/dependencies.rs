//! Holds the crates that mustsee depends on to `deny.toml`.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools;

pub fn check(sh: &Shell) -> Result<()> {
    tools::cargo_deny(sh)?;
    cmd!(sh, "cargo deny --locked --workspace check --deny warnings licenses sources bans").run()?;
    // The database is on GitHub, which an offline machine cannot reach.
    if cmd!(sh, "cargo deny fetch db").quiet().ignore_stderr().run().is_err() {
        println!("skipped: the advisory database cannot be reached, so advisories were not checked");
        return Ok(());
    }
    Ok(cmd!(sh, "cargo deny --locked --workspace check --disable-fetch advisories").run()?)
}
