//! The commands of a finding: the cluster's own, and those that a signature gives as templates.

use lazy_regex::regex;
use mustsee_api::{Command, Step};
pub(crate) use mustsee_cluster::commands::*;
use mustsee_cluster::kinds;
pub(crate) use mustsee_cluster::oc;
use mustsee_signatures::{CommandTemplate, Match};

use crate::model::{Clue, Fault};

/// `{name}` from the match, or else from where the clue was found.
pub(crate) fn placeholder(
    name: &str,
    known: &Match<'_>,
    fault: &Fault<'_>,
    clue: &Clue<'_>,
) -> Option<String> {
    let object = fault.object;
    let placed = match name {
        "node" if object.kind() == kinds::NODE => Some(object.name()),
        "node" => clue.writer.host.as_deref().or(fault.pod().map(|pod| pod.node_name())),
        "namespace" => Some(object.namespace()),
        "pod" => fault.pod().map(|pod| pod.0.name()),
        _ => None,
    };
    // The bootstrap machine is no Node, so `oc` cannot reach it.
    let placed = placed.filter(|word| is_word(word) && !word.contains("bootstrap") && *word != "localhost");
    known.group(name).or(placed).map(str::to_owned)
}

/// `template` with each `{name}` replaced, if `value` knows them all.
pub(crate) fn expand(template: &str, value: impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut is_whole = true;
    // `%{http_code}` and `${HOME}` are curl's and the shell's.
    let text =
        regex!(r"([%$]?)\{([a-z][a-z_0-9]*)\}").replace_all(template, |found: &regex::Captures<'_>| {
            let value = if found[1].is_empty() { value(&found[2]) } else { Some(found[0].to_owned()) };
            is_whole &= value.is_some();
            value.unwrap_or_default()
        });
    is_whole.then(|| text.into_owned())
}

pub(crate) fn of_signature(known: &Match<'_>, fault: &Fault<'_>, clue: &Clue<'_>) -> Vec<Command> {
    let word = |name: &str| placeholder(name, known, fault, clue).filter(|word| is_word(word));
    known.signature.commands.iter().filter_map(|template| of_template(template, word)).collect()
}

/// `word` gives the value of a `{name}`, if it is known and a plain word.
pub(crate) fn of_template(
    template: &CommandTemplate,
    word: impl Fn(&str) -> Option<String>,
) -> Option<Command> {
    Some(Command {
        run: expand(&template.run, word)?,
        purpose: template.purpose.clone(),
        changes_cluster: template.changes_cluster,
        step: if template.changes_cluster { Step::Fix } else { Step::Confirm },
        risk: template.risk.clone(),
        undo: template.undo.clone(),
    })
}
