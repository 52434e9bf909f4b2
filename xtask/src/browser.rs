//! The checks that need Node.js: the JavaScript linters and the browser tests.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::system;

const BROWSERS: &[&str] = &["chromium", "chromium-browser", "google-chrome"];

pub fn lint(sh: &Shell) -> Result<()> {
    install_packages(sh)?;
    cmd!(sh, "npx --no -- eslint --max-warnings 0").run()?;
    cmd!(sh, "npx --no -- tsc --project boot").run()?;
    Ok(cmd!(sh, "npx --no -- tsc --project boot/tsconfig.offline.json").run()?)
}

pub fn run(sh: &Shell, arguments: &[String]) -> Result<()> {
    install_packages(sh)?;
    if sh.var_os("MUSTSEE_CHROMIUM").is_none() {
        sh.set_var("MUSTSEE_CHROMIUM", system::require(sh, BROWSERS, "chromium")?);
    }
    if sh.var_os("MUSTSEE_FIREFOX").is_none() {
        sh.set_var("MUSTSEE_FIREFOX", system::require(sh, &["firefox-esr", "firefox"], "firefox-esr")?);
    }
    Ok(cmd!(sh, "npx --no -- playwright test --config tests/e2e {arguments...}").run()?)
}

fn install_packages(sh: &Shell) -> Result<()> {
    const INSTALLED_LOCK: &str = "node_modules/.installed-lock.json";
    system::require(sh, &["node"], "nodejs")?;
    system::require(sh, &["npm"], "npm")?;
    let lock = sh.read_file("package-lock.json")?;
    if !sh.read_file(INSTALLED_LOCK).is_ok_and(|installed| installed == lock) {
        cmd!(sh, "npm ci --ignore-scripts --no-audit --no-fund").run()?;
        sh.write_file(INSTALLED_LOCK, lock)?;
    }
    Ok(())
}
