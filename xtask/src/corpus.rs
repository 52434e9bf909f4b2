//! The real bundles and acceptance cases in `../shared`, which a plain checkout does not have.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{dist, system, tools};

const SHARED: &str = "../shared";

/// The kinds of acceptance check that must pass, each with the cases that are left out of it.
const CHECKS: &[(&str, &[&str])] = &[("triage", &[]), ("update", &[]), ("timeline", &[]), ("diff", &[])];

/// Builds the corpus, and names its folder to every later command as `MUSTSEE_CORPUS`.
pub fn build(sh: &Shell) -> Result<Option<PathBuf>> {
    if !sh.path_exists(SHARED) {
        eprintln!("{SHARED} is absent: tests on real bundles are skipped");
        return Ok(None);
    }
    system::require(sh, &["python3"], "python3")?;
    system::require(sh, &["xz"], "xz-utils")?;
    let corpus = sh.create_dir(tools::cache()?.join("corpus"))?;
    cmd!(sh, "python3 {SHARED}/tools/corpus {corpus}").ignore_stdout().run()?;
    sh.set_var("MUSTSEE_CORPUS", &corpus);
    Ok(Some(corpus))
}

/// Compares the command line's answers with the expected ones.
pub fn check(sh: &Shell, corpus: &Path) -> Result<()> {
    let program = sh.current_dir().join(dist::COMMAND_LINE);
    let cases = case_names(sh)?;
    for (kind, excluded) in CHECKS {
        let names = cases.iter().filter(|name| !excluded.contains(&name.as_str()));
        cmd!(sh, "python3 {SHARED}/tools/check {program} {corpus} {names...} --only {kind}").run()?;
    }
    Ok(())
}

fn case_names(sh: &Shell) -> Result<Vec<String>> {
    let expected = sh.read_file(format!("{SHARED}/cases/expected.json"))?;
    let cases: serde_json::Map<_, _> = serde_json::from_str(&expected)?;
    Ok(cases.keys().cloned().collect())
}
