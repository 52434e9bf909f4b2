//! `mustsee get`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use mustsee_api::{TableFilter, inert};
use mustsee_engine::Analysis;

#[derive(Args)]
pub struct Arguments {
    /// A kind by any of its names; or etcd-members, alerts, prometheus-targets, certificates,
    /// route-backends, node-subnets or outages
    kind: String,
    name: Option<String>,
    #[arg(long, value_name = "INPUT")]
    pub from: PathBuf,
    #[arg(short, long, default_value = "default")]
    namespace: String,
    #[arg(short = 'A', long)]
    all_namespaces: bool,
    /// Labels, such as app=web
    #[arg(short = 'l', long)]
    selector: Option<String>,
    #[arg(short, long)]
    output: Option<Format>,
    #[arg(long)]
    no_headers: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Wide,
    Yaml,
    Json,
}

pub fn run(analysis: &Analysis, arguments: &Arguments, as_json: bool) -> Result<String> {
    let format = if as_json { Some(Format::Json) } else { arguments.output };
    let (kind, name) = arguments
        .kind
        .split_once('/')
        .unwrap_or((&arguments.kind, arguments.name.as_deref().unwrap_or_default()));
    let filter = TableFilter {
        topic: kind.to_owned(),
        namespace: if arguments.all_namespaces { String::new() } else { arguments.namespace.clone() },
        name: name.to_owned(),
        selector: arguments.selector.clone().unwrap_or_default(),
        is_wide: format == Some(Format::Wide),
        ..TableFilter::default()
    };
    let page = analysis.table(&filter).map_err(|reason| anyhow!(reason))?;
    ensure!(
        name.is_empty() || page.matching > 0,
        "{} \"{name}\" is not in the input, or not in that namespace",
        page.topic
    );
    Ok(match format {
        Some(Format::Json) => {
            crate::print::inert_json(&analysis.export(&page, !name.is_empty() && page.matching == 1, true))
        }
        Some(Format::Yaml) => analysis
            .export(&page, !name.is_empty() && page.matching == 1, false)
            .lines()
            .map(inert)
            .collect::<Vec<_>>()
            .join("\n"),
        _ if page.matching == 0 => {
            let others = if page.total == 0 {
                "none were collected".to_owned()
            } else {
                format!("the input has {} others; try -A", page.total)
            };
            eprintln!("No {} found: {others}.", inert(&page.topic));
            String::new()
        }
        _ => page
            .table
            .to_lines(!arguments.no_headers)
            .iter()
            .map(|line| inert(line))
            .collect::<Vec<_>>()
            .join("\n"),
    })
}
