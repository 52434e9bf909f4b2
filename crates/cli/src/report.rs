//! `mustsee report`: the report, case comment or snapshot link that the page's Share view gives.

use std::path::PathBuf;

use clap::ValueEnum;
use mustsee_api::{Masking, Selection, count_of};
use mustsee_engine::{Analysis, Sharing, Unpaced};
use pollster::block_on;

#[derive(clap::Args)]
pub struct Arguments {
    pub input: PathBuf,
    /// A working cluster, whose top differences go in
    #[arg(long, value_name = "WORKING")]
    pub baseline: Option<PathBuf>,
    /// The file to write, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[arg(long, default_value = "html")]
    format: Format,
    /// Leave host names, domains, addresses and the cluster ID as they are
    #[arg(long)]
    keep_names: bool,
    /// A further word to mask
    #[arg(long, value_name = "WORD")]
    mask: Vec<String>,
    /// A note for the reader
    #[arg(long, default_value = "", hide_default_value = true)]
    note: String,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The report, as one file
    Html,
    /// A case comment in Markdown
    Markdown,
    /// A case comment in plain text
    Text,
    /// The fragment of a snapshot link
    Link,
}

pub fn run(main: &Analysis, working: Option<&Analysis>, arguments: &Arguments) -> String {
    let diff = working.map(|working| block_on(main.diff(&[working], &Unpaced)));
    let selection = Selection { note: arguments.note.clone(), ..Selection::usual(main.triage()) };
    let masking = Masking { keeps_names: arguments.keep_names, words: arguments.mask.clone() };
    let sharing = Sharing { main, working: working.into_iter().collect() };
    let handover = block_on(sharing.handover(diff.as_ref(), &selection, &masking, &Unpaced));
    eprintln!(
        "mustsee: removed {} and masked {}. That can miss some: read the result before you share it.",
        count_of(handover.redactions.secrets, "secret"),
        count_of(handover.redactions.names.len(), "name")
    );
    match arguments.format {
        Format::Html => handover.report,
        Format::Markdown => handover.markdown,
        Format::Text => handover.text,
        Format::Link => format!("#/v1/snapshot?s={}\n", handover.snapshot),
    }
}
