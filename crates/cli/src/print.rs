//! Answers as lines for people.

use mustsee_api::{
    ApiLoad, Area, ChangedValue, ConfigChanges, Diff, Edit, Finding, Incident, KnownError, LogScan, Ranking,
    Role, Source, Tier, Timeline, Triage, count_of, is_active, shorten, side_labels,
};

const LISTED_DIFFERENCES: usize = 20;
const LISTED_CALLERS: usize = 15;
const LISTED_BLOCKS: usize = 20;
const LISTED_FIELDS: usize = 4;

/// JSON escapes only the first 32 control characters; terminals obey others too.
pub fn inert_json(json: &str) -> String {
    let mut inert = String::with_capacity(json.len());
    for character in json.chars() {
        if character != '\n' && is_active(character) {
            inert += &format!("\\u{:04x}", u32::from(character));
        } else {
            inert.push(character);
        }
    }
    inert
}

/// `root` is left out of each path, as it is often longer than the rest.
pub fn triage(triage: &Triage, root: &str) -> Vec<String> {
    let mut lines = vec![
        format!("{}: {}", triage.verdict.word().to_uppercase(), triage.headline),
        triage.situation.clone(),
        String::new(),
    ];
    lines.extend(triage.cluster.facts().map(|(label, fact)| format!("{label:12}{fact}")));
    lines.extend((!root.is_empty()).then(|| format!("{:12}{root}", "Files in")));
    if let Some(update) = &triage.update {
        let counts = &update.operators;
        lines.push(format!(
            "{:12}{}; operators: {} updated, {} updating, {} waiting",
            "Update", update.assessment, counts.updated, counts.updating, counts.waiting
        ));
        lines.extend(update.pools.iter().map(|pool| {
            format!(
                "{:12}{}: {}, {} of {} updated",
                "Pool", pool.name, pool.assessment, pool.updated, pool.total
            )
        }));
    }
    lines.extend(
        triage
            .findings
            .iter()
            .filter(|finding| finding.follows_from.is_none())
            .flat_map(|item| finding(item, root)),
    );
    let blocks = triage.text_blocks.iter().map(|block| {
        format!("{}:{}-{}: {}", block.path, block.first_line, block.last_line, block.understood)
    });
    let more = triage.text_blocks.len().saturating_sub(LISTED_BLOCKS);
    section(
        &mut lines,
        "Read as",
        blocks
            .take(LISTED_BLOCKS)
            .chain((more > 0).then(|| format!("and {more} more; --json lists them all"))),
    );
    if !triage.not_checked.is_empty() {
        let count = count_of(triage.not_checked.len(), "check");
        lines.extend([String::new(), format!("The input lacks the data for {count}; --json lists them.")]);
    }
    section(
        &mut lines,
        "Could not be read",
        triage.unreadable.iter().map(|part| format!("{}: {}", part.path, part.reason)),
    );
    lines
}

fn finding(finding: &Finding, root: &str) -> Vec<String> {
    let role = match finding.role {
        Role::Cause => format!("CAUSE ({})", finding.confidence),
        _ if finding.is_false_lead => "FALSE LEAD".to_owned(),
        role => role.word().to_uppercase(),
    };
    let mut lines = vec![String::new(), format!("{role}: {}", finding.title)];
    lines.extend(
        Some(&finding.detail).filter(|detail| !detail.is_empty()).map(|detail| format!("  {detail}")),
    );
    lines.extend(finding.chain.iter().map(|link| format!("  -> {}: {}", link.subject, link.text)));
    lines.extend(finding.onset.iter().map(|link| format!("  Onset: {}: {}", link.subject, link.text)));
    lines.extend(evidence(&finding.evidence, root));
    if !finding.explains.is_empty() {
        let consequences: Vec<_> = finding.explains.iter().map(ToString::to_string).collect();
        lines.push(format!(
            "  Affects {}: {}",
            count_of(consequences.len(), "object"),
            shorten(&consequences.join(", "), 300)
        ));
    }
    lines.push(format!("  Remedy: {}", finding.remedy));
    lines.extend(finding.remedy_risk.iter().map(|risk| format!("  Risk: {risk}")));
    for command in &finding.commands {
        lines.extend([
            format!("  To {}: {}", command.step, command.purpose),
            format!("      {}", command.run),
        ]);
        lines.extend(command.caution().map(|caution| format!("      {caution}")));
    }
    let is_listed = |run: &&String| finding.commands.iter().any(|command| command.run == **run);
    lines.extend(
        finding
            .collect
            .iter()
            .filter(|run| !is_listed(run))
            .map(|command| format!("  To collect the proof: {command}")),
    );
    lines.extend(finding.references.iter().map(|address| format!("  See: {address}")));
    lines
}

pub fn evidence(sources: &[Source], root: &str) -> Vec<String> {
    let lines = |source: &Source| {
        let citation = source.to_string();
        let text = source.text.as_ref().map(|text| format!("      {}", shorten(text, 200)));
        [format!("  {}", citation.strip_prefix(root).unwrap_or(&citation))].into_iter().chain(text)
    };
    sources.iter().flat_map(lines).collect()
}

pub fn known_errors(scan: &LogScan, root: &str) -> Vec<String> {
    let entry = |error: &KnownError| {
        let last = error.last_at.map(|at| format!(", last at {}", at.readable())).unwrap_or_default();
        let citation = error.latest.to_string();
        [
            format!(
                "{}: {}{}",
                error.id,
                error.title,
                if error.is_transient { " (healthy clusters log it too)" } else { "" }
            ),
            format!("  {}{last}, in {}", count_of(error.count, "line"), error.log_names()),
            format!("  {}", citation.strip_prefix(root).unwrap_or(&citation)),
        ]
    };
    match &scan.known_errors[..] {
        [] if scan.logs == 0 => vec!["The input holds no logs to scan for known errors.".to_owned()],
        [] => vec!["No log has a known error.".to_owned()],
        errors => errors.iter().flat_map(entry).collect(),
    }
}

pub fn timeline(timeline: &Timeline) -> Vec<String> {
    let updates =
        timeline.history.iter().filter_map(|entry| Some((entry.started_at?, entry.summary.clone())));
    let versions = timeline
        .versions
        .iter()
        .map(|change| (change.at, format!("{} reached {}", change.subject, change.to)));
    let transitions = timeline.transitions.iter().map(|change| {
        let message = shorten(change.message.lines().next().unwrap_or_default(), 120);
        let seen = change.message_at.map(|at| format!("(as of {}) ", at.whole_seconds())).unwrap_or_default();
        (
            change.at,
            format!(
                "{} {}={} {seen}{} {message}",
                change.subject, change.condition, change.status, change.reason
            ),
        )
    });
    let mut entries: Vec<_> = updates.chain(versions).chain(transitions).collect();
    entries.sort_by_key(|(at, _)| *at);
    let more = (timeline.more_incidents > 0)
        .then(|| format!("And {}.", count_of(timeline.more_incidents, "lesser incident")));
    let changes =
        entries.into_iter().map(|(at, text)| format!("{}  {}", at.whole_seconds(), text.trim_end()));
    let lines: Vec<_> = timeline.incidents.iter().flat_map(incident).chain(more).chain(changes).collect();
    if lines.is_empty() { vec!["The input shows no dated change and no incident.".into()] } else { lines }
}

fn incident(incident: &Incident) -> Vec<String> {
    let normal = incident
        .normal_during
        .as_ref()
        .map(|during| format!(" (normal during {during})"))
        .unwrap_or_default();
    let head = format!(
        "INCIDENT {} to {}: {}{normal}",
        incident.from.whole_seconds(),
        incident.to.format("%H:%M:%S"),
        incident.title
    );
    let parts = incident.story().into_iter().filter(|(_, moments)| !moments.is_empty()).flat_map(
        |(title, moments)| {
            [format!("  {title}:")].into_iter().chain(
                moments.iter().map(|moment| format!("    {}  {}", moment.at.format("%H:%M:%S"), moment.text)),
            )
        },
    );
    [head].into_iter().chain(parts).chain([String::new()]).collect()
}

pub fn changes(list: &ConfigChanges, root: &str) -> Vec<String> {
    let mut lines = vec![list.sentence()];
    for change in &list.changes {
        let by = if change.by == "unknown" { String::new() } else { format!(" by {}", change.by) };
        let related = if change.is_related { "  RELATED TO THE CAUSE" } else { "" };
        lines.extend([
            String::new(),
            format!("{}  {} was {}{by}{related}", change.at.whole_seconds(), change.subject, change.action),
        ]);
        let with_value = |value: &ChangedValue| match value.brief(70) {
            (Some(old), new) => format!("  {}: {old} -> {new}", value.path),
            (None, new) => format!("  {}: {new}", value.path),
        };
        let bare = change.fields.iter().filter(|_| change.values.is_empty()).map(|path| format!("  {path}"));
        lines.extend(change.values.iter().map(with_value).chain(bare).take(LISTED_FIELDS));
        let unlisted = change.fields.len().saturating_sub(LISTED_FIELDS);
        lines.extend(
            (unlisted > 0)
                .then(|| format!("  and {}; --json lists them all", count_of(unlisted, "more field"))),
        );
        lines.extend(evidence(&[Source { text: None, ..change.source.clone() }], root));
    }
    lines.push(String::new());
    lines.extend(list.notes.iter().cloned());
    lines
}

pub fn api_load(load: &ApiLoad) -> Vec<String> {
    let table = |ranking: &Ranking, has_outcomes| {
        let shown = ranking.first(LISTED_CALLERS);
        let (rows, others) = (shown.table(has_outcomes).to_lines(true), shown.others);
        rows.into_iter().chain((others > 0).then(|| format!("All others: {others}"))).chain([String::new()])
    };
    let mut lines = vec![match load.counted.is_empty() {
        true => "The input has no APIRequestCounts.".to_owned(),
        false => {
            "From APIRequestCounts, which cover 24 hours and the busiest callers of each API:".to_owned()
        }
    }];
    lines.extend(load.counted.iter().flat_map(|ranking| table(ranking, false)));
    lines
        .push(load.audit.as_ref().map_or("The input has no audit log.".to_owned(), |audit| audit.sentence()));
    lines
        .extend(load.audit.iter().flat_map(|audit| &audit.rankings).flat_map(|ranking| table(ranking, true)));
    let edits = Some(Edit::table(&load.edits).to_lines(true)).filter(|_| !load.edits.is_empty());
    let more = (load.more_edits > 0).then(|| format!("and {} earlier", load.more_edits));
    section(&mut lines, "Edits by people", edits.into_iter().flatten().chain(more));
    let unreadable = load.audit.iter().flat_map(|audit| &audit.unreadable);
    section(
        &mut lines,
        "Could not be read",
        unreadable.map(|part| format!("{}: {}", part.path, part.reason)),
    );
    lines
}

pub fn diff(diff: &Diff, lists_all: bool) -> Vec<String> {
    let count = |&tier: &Tier| {
        format!("{} {tier}", diff.differences.iter().filter(|difference| difference.tier == tier).count())
    };
    let warnings = diff.warnings.iter().map(|warning| format!("Warning: {warning}"));
    let mut lines: Vec<_> = warnings.chain(diff.notes.iter().cloned()).collect();
    lines.push(format!("Differences: {}", Tier::ALL.iter().map(count).collect::<Vec<_>>().join(", ")));
    let in_area = |&area: &Area| {
        let unexpected = diff.differences.iter().filter(|own| own.area == area && own.tier != Tier::Expected);
        Some(unexpected.count()).filter(|count| *count > 0).map(|count| format!("{area} {count}"))
    };
    let areas: Vec<_> = Area::ALL.iter().filter_map(in_area).collect();
    let [working, broken] = side_labels(diff.is_same_cluster);
    if !areas.is_empty() {
        lines.extend([
            format!("By area: {}", areas.join(", ")),
            format!("Values read: {working} -> {broken}"),
        ]);
    }
    let changes = diff.findings.iter().map(|change| format!("{}: {}", change.status.label(), change.title));
    section(&mut lines, "Findings", changes);
    let clashing_kinds = diff.clashing_kinds();
    let listed = diff.differences.iter().enumerate().take_while(|(rank, difference)| {
        lists_all || (*rank < LISTED_DIFFERENCES && difference.tier != Tier::Expected)
    });
    for (_, difference) in listed {
        let also = if difference.also.is_empty() {
            String::new()
        } else {
            format!(" and {} more", difference.also.len())
        };
        let change = difference.change.label(diff.is_same_cluster);
        let title = difference.title(&clashing_kinds);
        lines.extend([String::new(), format!("{:8} {title}{also}: {change}", difference.tier)]);
        let fields: Vec<_> = if lists_all {
            difference.fields.iter().collect()
        } else {
            difference.unexpected_fields().collect()
        };
        let listed = if lists_all { fields.len() } else { fields.len().min(LISTED_FIELDS) };
        lines.extend(fields[..listed].iter().map(|field| {
            let [working, broken] = field.brief(70);
            format!("         {}: {working} -> {broken}", field.path)
        }));
        let unlisted = fields.len() - listed;
        lines.extend((unlisted > 0).then(|| format!("         and {}", count_of(unlisted, "more field"))));
        lines.push(format!("         {}", difference.why));
        lines
            .extend(difference.also.iter().filter(|_| lists_all).map(|also| format!("         also {also}")));
    }
    let limit = if lists_all { usize::MAX } else { LISTED_FIELDS };
    let signals = diff.only_on_broken_side.iter().take(limit);
    section(
        &mut lines,
        diff.signals_title(),
        signals.map(|signal| format!("{} x {}: {}", signal.count, signal.origin, shorten(&signal.text, 140))),
    );
    let gaps = diff.not_comparable.iter().take(limit).map(|gap| format!("{}: {}", gap.scope, gap.reason));
    section(&mut lines, &format!("Not comparable ({})", count_of(diff.not_comparable.len(), "scope")), gaps);
    if !lists_all {
        lines.extend([String::new(), "Add --all to list everything.".to_owned()]);
    }
    lines
}

pub fn section(lines: &mut Vec<String>, title: &str, entries: impl Iterator<Item = String>) {
    let entries: Vec<_> = entries.map(|entry| format!("  {entry}")).collect();
    if !entries.is_empty() {
        lines.extend([String::new(), format!("{title}:")]);
        lines.extend(entries);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_reach_no_terminal() {
        assert_eq!(inert_json("\"\u{9b}\"\n"), "\"\\u009b\"\n");
    }
}
