//! The command line: the page's engine, fed from files and printed as text or JSON.

mod describe;
mod get;
mod input;
mod lines;
mod mcp;
mod print;
mod progress;
mod readiness;
mod report;
mod serve;
mod wiring;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use mustsee_api::{SCHEMA, Span, Triage, Verdict, inert};
use mustsee_engine::Analysis;
use pollster::block_on;

use crate::progress::ProgressLine;

/// Says what is stuck in an OpenShift or OKD cluster, and why.
///
/// An input is an archive, a folder or a file; `-` is standard input. The exit status is 0 when the input
/// was read, whatever the cluster's health, and 2 when it was not.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print JSON, for scripts
    #[arg(long, global = true)]
    json: bool,
    /// Which cluster or capture to read, of an input that holds several
    #[arg(long, global = true, value_name = "NUMBER", default_value = "1")]
    cluster: NonZeroUsize,
    /// A file of your own known errors, or a pack; see docs/signatures.md. It may be given several times
    #[arg(long, global = true, value_name = "FILE")]
    signatures: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Give the verdict, and each finding with its evidence
    Triage {
        /// Several are read together
        #[arg(required = true)]
        input: Vec<PathBuf>,
        /// Exit with status 1 when the verdict is `problem`, and with 2 when damage may hide one
        #[arg(long)]
        fail_on_problem: bool,
        /// Exit with status 1 on any of these verdicts, such as problem,undetermined
        #[arg(long, value_name = "VERDICTS", value_delimiter = ',', value_parser = verdict)]
        fail_on: Vec<Verdict>,
    },
    /// List the known errors in every log, whether or not anything is failing for them
    KnownErrors {
        #[arg(required = true)]
        input: Vec<PathBuf>,
    },
    /// Rank who loads the API, from APIRequestCounts and audit logs, and list people's edits
    ApiLoad {
        #[arg(required = true)]
        input: Vec<PathBuf>,
    },
    /// List the incidents, the updates, and every recorded change of a condition
    Timeline {
        #[arg(required = true)]
        input: Vec<PathBuf>,
    },
    /// List the configuration that was created or written in the hour before the trouble began
    Changes {
        #[arg(required = true)]
        input: Vec<PathBuf>,
        /// Count back this long from capture time instead, such as 30m, 6h or 2d
        #[arg(long, value_name = "DURATION", value_parser = duration)]
        since: Option<Span>,
    },
    /// List objects of a kind, as `oc get` does
    Get(get::Arguments),
    /// Print `path:line:text` for each line that matches, in compressed files too
    Grep(lines::GrepArguments),
    /// Show one object with its containers or pods, its conditions and its events
    Describe(describe::Arguments),
    /// List every hop of each chain through an object, such as Route, Service and pods, and which is broken
    Related(describe::Arguments),
    /// List who may do something, or answer for one user as `oc auth can-i` does
    WhoCan(wiring::WhoCanArguments),
    /// Print a container's log
    Logs(lines::PodArguments),
    /// Print a node's journals
    NodeLogs(lines::NodeArguments),
    /// List the kinds of which the input has objects
    ApiResources {
        #[arg(long, value_name = "INPUT", required = true, env = "MUSTSEE_INPUT")]
        from: Vec<PathBuf>,
    },
    /// Serve the capture as a read-only Kubernetes API on 127.0.0.1, for oc, k9s and scripts
    Serve {
        #[arg(required = true)]
        input: Vec<PathBuf>,
        /// Where to write the kubeconfig. It must not exist yet, and is removed when the server stops
        #[arg(long, value_name = "FILE")]
        kubeconfig: PathBuf,
    },
    /// Start your shell, with oc and k9s pointed at the capture
    Shell {
        #[arg(required = true)]
        input: Vec<PathBuf>,
    },
    /// Give an AI assistant the capture, redacted, over the Model Context Protocol
    McpServer(mcp::Arguments),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// List what differs from a working cluster, most suspect first
    Diff {
        working: PathBuf,
        broken: PathBuf,
        /// Another working cluster; a value that any working one has counts as expected
        #[arg(long, value_name = "WORKING")]
        peer: Vec<PathBuf>,
        /// List every difference, not only the first
        #[arg(long)]
        all: bool,
    },
    /// Say whether it is safe to update
    Readiness(readiness::Arguments),
    /// Write a redacted report, case comment, snapshot link or health check
    Report(report::Arguments),
}

fn main() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| {
        let is_like_oc = std::env::args_os()
            .any(|word| ["get", "describe", "logs", "node-logs"].iter().any(|command| word == *command));
        let _ = error.print();
        if error.kind() == ErrorKind::InvalidSubcommand
            || (is_like_oc && matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::ValueValidation))
        {
            eprintln!("\nFor any other form of oc, run `mustsee shell INPUT` and use oc itself.");
        }
        std::process::exit(error.exit_code())
    });
    run(arguments).unwrap_or_else(|error| {
        eprintln!("mustsee: {}", inert(&format!("{error:#}")));
        ExitCode::from(2)
    })
}

fn run(Arguments { command, json, cluster, signatures }: Arguments) -> Result<ExitCode> {
    if let Command::Report(arguments) = &command {
        arguments.check_output(&signatures)?;
    }
    let signatures = mustsee_engine::Signatures::merged(
        signatures.iter().map(|path| input::signatures(path)).collect::<Result<_>>()?,
    );
    let open_all = |paths: &[PathBuf]| {
        open(paths, cluster.get()).map(|analysis| analysis.with_signatures(signatures.clone()))
    };
    let open = |path: &Path| open_all(&[path.to_owned()]);
    match command {
        Command::Triage { input, fail_on_problem, mut fail_on } => {
            let analysis = open_all(&input)?;
            fail_on.extend(fail_on_problem.then_some(Verdict::Problem));
            output(analysis.triage(), json, |triage| print::triage(triage, analysis.root()))?;
            if fail_on.contains(&analysis.triage().verdict) {
                return Ok(ExitCode::FAILURE);
            }
            // A script would take a status of 0 for a cluster with no problem.
            let Triage { verdict, unreadable, .. } = analysis.triage();
            if fail_on.contains(&Verdict::Problem)
                && let Some(first) = unreadable.first()
            {
                bail!(
                    "the verdict is {verdict}, but what could not be read may hold a problem; {}: {}",
                    first.path,
                    first.reason
                );
            }
        }
        Command::KnownErrors { input } => {
            let analysis = open_all(&input)?;
            let scan = block_on(analysis.known_errors(&ProgressLine::start()));
            output(scan, json, |scan| print::known_errors(scan, analysis.root()))?
        }
        Command::Timeline { input } => {
            output(&block_on(open_all(&input)?.timeline(&ProgressLine::start())), json, print::timeline)?
        }
        Command::Changes { input, since } => {
            let analysis = open_all(&input)?;
            let changes = block_on(analysis.config_changes(since, true, &ProgressLine::start()));
            output(&changes, json, |changes| print::changes(changes, analysis.root()))?
        }
        Command::ApiLoad { input } => output(
            &block_on(open_all(&input)?.api_load(true, &ProgressLine::start())),
            json,
            print::api_load,
        )?,
        Command::Get(arguments) => {
            write_as_is(&get::run(&open_all(&arguments.scope.from)?, &arguments, json)?)?
        }
        Command::Grep(arguments) => lines::grep(&open_all(&arguments.input)?, &arguments)?,
        Command::Logs(arguments) => lines::of_pod(&open_all(&arguments.scope.from)?, &arguments)?,
        Command::NodeLogs(arguments) => lines::of_node(&open_all(&arguments.from)?, &arguments)?,
        Command::Describe(arguments) => {
            let analysis = open_all(&arguments.scope.from)?;
            let (object, sections, lines) =
                describe::run(&analysis, &describe::subject(&analysis, &arguments)?)?;
            output(
                &serde_json::json!({"schema": SCHEMA, "object": object, "sections": sections}),
                json,
                |_| lines.clone(),
            )?
        }
        Command::Related(arguments) => {
            let analysis = open_all(&arguments.scope.from)?;
            let related = analysis.related(&describe::subject(&analysis, &arguments)?);
            output(&related.context("that object is not in the input")?, json, wiring::related_lines)?
        }
        Command::WhoCan(arguments) => {
            let query = arguments.query();
            output(&open_all(&arguments.from)?.who_can(&query), json, |access| {
                wiring::access_lines(access, &query)
            })?
        }
        Command::ApiResources { from } => {
            let table = get::api_resources(&open_all(&from)?);
            let rows: Vec<_> = table.rows.iter().map(|row| &row.cells).collect();
            output(
                &serde_json::json!({"schema": SCHEMA, "columns": table.columns, "rows": rows}),
                json,
                |_| table.to_lines(true),
            )?
        }
        Command::Serve { input, kubeconfig } => {
            anyhow::ensure!(
                kubeconfig.symlink_metadata().is_err(),
                "{} exists already, and is not overwritten; name a new file",
                kubeconfig.display()
            );
            serve::until_stopped(&open_all(&input)?, &kubeconfig)?
        }
        Command::Shell { input } => return serve::shell(&open_all(&input)?),
        Command::McpServer(arguments) => {
            anyhow::ensure!(
                arguments.input.iter().chain(&arguments.baseline).all(|path| path != Path::new("-")),
                "standard input carries the protocol, so it cannot be an input"
            );
            mcp::run(
                open_all(&arguments.input)?,
                arguments.baseline.as_deref().map(open).transpose()?,
                &arguments,
            )?
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "mustsee", &mut script);
            write_as_is(&String::from_utf8(script)?)?
        }
        Command::Diff { working, broken, peer, all } => {
            let working = [working].iter().chain(&peer).map(|path| open(path)).collect::<Result<Vec<_>>>()?;
            let diff =
                block_on(open(&broken)?.diff(&working.iter().collect::<Vec<_>>(), &ProgressLine::start()));
            output(&diff, json, |diff| print::diff(diff, all))?;
        }
        Command::Readiness(arguments) => {
            let analysis = open_all(&arguments.input)?;
            let readiness = readiness::assess(&analysis, &arguments)?;
            match readiness::export(&analysis, &readiness, &arguments) {
                Some(text) => write_out(text.trim_end())?,
                None => output(&readiness, json, |readiness| readiness::lines(readiness, analysis.root()))?,
            }
        }
        Command::Report(arguments) => {
            let working = arguments.baseline.as_deref().map(open).transpose()?;
            let report = report::run(&open(&arguments.input)?, working.as_ref(), &arguments);
            match arguments.output.filter(|path| path != Path::new("-")) {
                Some(path) => std::fs::write(&path, report)
                    .with_context(|| format!("cannot write {}", path.display()))?,
                None => write_out(report.trim_end())?,
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn verdict(word: &str) -> Result<Verdict> {
    let all: Vec<_> = Verdict::ALL.iter().map(|verdict| verdict.word()).collect();
    word.parse().ok().with_context(|| format!("the verdicts are {}", all.join(", ")))
}

fn duration(text: &str) -> Result<Span> {
    Span::parse(text).context("give a duration such as 30m, 6h or 2d")
}

fn open(paths: &[PathBuf], number: usize) -> Result<Analysis> {
    let analysis = block_on(Analysis::open(input::gather(paths)?, number - 1, &ProgressLine::start()))
        .map_err(|reason| anyhow!(reason))?;
    let clusters = analysis.clusters();
    for (other, name) in (1..).zip(&clusters) {
        eprintln!(
            "mustsee: --cluster {other}: {}{}",
            inert(name),
            if other == number { " (read)" } else { "" }
        );
    }
    anyhow::ensure!(number <= clusters.len().max(1), "the input has no cluster {number}");
    Ok(analysis)
}

fn output<T: serde::Serialize>(value: &T, as_json: bool, as_lines: impl Fn(&T) -> Vec<String>) -> Result<()> {
    let text = if as_json {
        print::inert_json(&serde_json::to_string_pretty(value)?)
    } else {
        as_lines(value).iter().map(|line| inert(line)).collect::<Vec<_>>().join("\n")
    };
    write_out(&text)
}

fn write_out(text: &str) -> Result<()> {
    if text.is_empty() { Ok(()) } else { write_as_is(&format!("{text}\n")) }
}

fn write_as_is(text: &str) -> Result<()> {
    let mut out = io::stdout();
    lines::written(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}
