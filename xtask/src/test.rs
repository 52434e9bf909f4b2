//! The checks of every change, the quickest first, and those that only a release needs.

use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use xshell::{Shell, cmd};

use crate::browser::Browsers;
use crate::dist::Profile;
use crate::paths::COMMAND_LINE;
use crate::tools::{self, WASM_TARGET};
use crate::{browser, cases, corpus, dependencies, dist, lab, release, system};

type Step<'s> = (&'static str, &'s (dyn Fn(&Shell) -> Result<()> + Sync));
/// Lists of steps that run side by side. Few steps keep two processors busy by themselves.
type Stage<'s> = &'s [&'s [Step<'s>]];

pub fn run(sh: &Shell) -> Result<()> {
    tools::wasm_target(sh)?;
    // The tests pack bundles with the tools that users have. The lab's come here too, since apt runs only once at a time.
    for (program, package) in [
        ("bzip2", "bzip2"),
        ("xz", "xz-utils"),
        ("zip", "zip"),
        ("zstd", "zstd"),
        ("jq", "jq"),
        ("tmux", "tmux"),
    ] {
        system::require(sh, &[program], package)?;
    }
    let has_corpus = corpus::build(sh)?.is_some();
    run_timed(
        sh,
        &[
            &[
                &[
                    ("formatting", &check_formatting),
                    ("cargo deny", &dependencies::check),
                    ("clippy", &clippy),
                    ("building the tests", &|sh| {
                        Ok(cmd!(sh, "cargo test --locked --workspace --no-run").run()?)
                    }),
                ],
                &[
                    ("JavaScript linters", &browser::lint),
                    ("building the page", &|sh| dist::page(sh, Profile::Quick)),
                ],
            ],
            &[
                &[("the lab", &|sh| lab::run(sh, &[]))],
                &[("native tests", &|sh| Ok(cmd!(sh, "cargo test --locked --workspace").run()?))],
                &[
                    ("acceptance cases", &|sh| if has_corpus { cases::run(sh, &[], false) } else { Ok(()) }),
                    ("Chromium", &|sh| browser::run(sh, Browsers::Chromium, &cases::command_line(sh), &[])),
                ],
            ],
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
        &[&[&[
            ("building the release", &dist::all),
            ("the archive", &release::check),
            ("Chromium, Firefox and WebKit", &|sh| {
                browser::run(sh, Browsers::All, &sh.current_dir().join(COMMAND_LINE), &[])
            }),
        ]]],
    )
}

/// Ends with the time of each step, so that a slow run shows its reason.
fn run_timed(sh: &Shell, stages: &[Stage<'_>]) -> Result<()> {
    let (start, mut times) = (Instant::now(), String::new());
    for stage in stages {
        let outcomes: Vec<_> = std::thread::scope(|scope| {
            let start = |steps| {
                let own = sh.clone();
                scope.spawn(move || run_in_order(&own, steps))
            };
            let threads: Vec<_> = stage.iter().copied().map(start).collect();
            threads.into_iter().map(|thread| thread.join()).collect()
        });
        for outcome in outcomes {
            times += &outcome.map_err(|_| anyhow!("a step panicked"))??;
        }
    }
    eprintln!("{times}{:>5} s  in all", start.elapsed().as_secs());
    Ok(())
}

/// Returns a line with the time of each step.
fn run_in_order(sh: &Shell, steps: &[Step<'_>]) -> Result<String> {
    let timed = |(name, step): &Step<'_>| {
        let start = Instant::now();
        step(sh).with_context(|| format!("the step \"{name}\" failed"))?;
        Ok(format!("{:>5} s  {name}\n", start.elapsed().as_secs()))
    };
    steps.iter().map(timed).collect()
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
