//! The checks of every change, the quickest first, and those that only a release needs.

use std::time::Instant;

use anyhow::{Result, anyhow};
use xshell::{Shell, cmd};

use crate::browser::Browsers;
use crate::dist::Profile;
use crate::paths::COMMAND_LINE;
use crate::tools::{self, WASM_TARGET};
use crate::{browser, cases, corpus, dependencies, dist, lab, release, system};

type Step<'s> = (&'static str, &'s dyn Fn(&Shell) -> Result<()>);

pub fn run(sh: &Shell) -> Result<()> {
    tools::wasm_target(sh)?;
    // The tests pack bundles with the tools that users have.
    for (program, package) in [("bzip2", "bzip2"), ("xz", "xz-utils"), ("zip", "zip"), ("zstd", "zstd")] {
        system::require(sh, &[program], package)?;
    }
    let has_corpus = corpus::build(sh)?.is_some();
    run_timed(
        sh,
        &[
            ("formatting", &check_formatting),
            ("JavaScript linters", &browser::lint),
            ("cargo deny", &dependencies::check),
            ("clippy", &clippy),
            ("native tests", &|sh| Ok(cmd!(sh, "cargo test --locked --workspace").run()?)),
            ("acceptance cases", &|sh| if has_corpus { cases::run(sh, &[], false) } else { Ok(()) }),
            ("the lab, and building the page", &lab_and_page),
            ("Chromium", &|sh| browser::run(sh, Browsers::Chromium, &cases::command_line(sh), &[])),
        ],
    )?;
    if !has_corpus {
        eprintln!("Passed, but for the tests on real bundles, which were skipped");
    }
    Ok(())
}

pub fn release_check(sh: &Shell) -> Result<()> {
    corpus::build(sh)?;
    run_timed(
        sh,
        &[
            ("building the release", &dist::all),
            ("the archive", &release::check),
            ("Chromium, Firefox and WebKit", &|sh| {
                browser::run(sh, Browsers::All, &sh.current_dir().join(COMMAND_LINE), &[])
            }),
        ],
    )
}

/// Ends with the time of each step, so that a slow run shows its reason.
fn run_timed(sh: &Shell, steps: &[Step<'_>]) -> Result<()> {
    let mut times = String::new();
    for (name, step) in steps {
        let start = Instant::now();
        step(sh)?;
        times += &format!("{:>5} s  {name}\n", start.elapsed().as_secs());
    }
    eprint!("{times}");
    Ok(())
}

/// The lab mostly waits for its controllers, which leaves the processors to the compiler.
fn lab_and_page(sh: &Shell) -> Result<()> {
    let own = sh.clone();
    let lab = std::thread::spawn(move || lab::run(&own, &[]));
    let page = dist::page(sh, Profile::Quick);
    lab.join().map_err(|_| anyhow!("the lab panicked"))?.and(page)
}

fn check_formatting(sh: &Shell) -> Result<()> {
    require_component(sh, "fmt", "rustfmt")?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    Ok(cmd!(sh, "cargo fmt --manifest-path fuzz/Cargo.toml --check").run()?)
}

fn clippy(sh: &Shell) -> Result<()> {
    require_component(sh, "clippy", "clippy")?;
    cmd!(sh, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    let in_browser = ["-p", "mustsee-page", "-p", "mustsee-worker", "--target", WASM_TARGET];
    cmd!(sh, "cargo clippy --locked {in_browser...} --all-targets -- -D warnings").run()?;
    sh.copy_file("Cargo.lock", "fuzz")?;
    let fuzz = ["--manifest-path", "fuzz/Cargo.toml", "--target-dir", "target/fuzz", "--no-default-features"];
    Ok(cmd!(sh, "cargo clippy {fuzz...} -- -D warnings").run()?)
}

fn require_component(sh: &Shell, subcommand: &str, component: &str) -> Result<()> {
    if cmd!(sh, "cargo {subcommand} --version").quiet().output().is_err() {
        cmd!(sh, "rustup component add {component}").run()?;
    }
    Ok(())
}
