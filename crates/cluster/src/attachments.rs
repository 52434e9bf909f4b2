//! Chooses the files that the text reader gets, and adds what it finds to the index.

use std::collections::BTreeMap;

use mustsee_base::{ATTACHED, Progress, Subject, TextBlock, Time, Unreadable, byte_size};
use mustsee_bundle::{Bundle, Member, MemberId, ProgressReporter, read_up_to};

use crate::entry::{Derived, Entry, Fidelity, HeldText};
use crate::gathers::GatherFolders;
use crate::kinds;
use crate::layout::{self, Layout, Location};
use crate::load::{Indexer, lossy_text};
use crate::openshift::log_sources;
use crate::syntax::{Keep, Syntax};
use crate::text::{self, PassageEntry, PassageLines, PastedList, Reading, Rebuilt};
use crate::value::Value;

/// A text is in memory while it is split into blocks. A larger one is read as a log.
const TEXT_BYTES: usize = 128 << 20;
const MOST_FILES: usize = 2000;
/// Pasted tables give ages and no date. They count back from this moment, which is never shown.
const UNDATED_NOW: Time = Time(4_000_000_000_000);

/// What the text reader found, besides objects.
#[derive(Default)]
pub(crate) struct Texts {
    pub blocks: Vec<TextBlock>,
    pub passages: Vec<PassageEntry>,
    pub alerts: Vec<(MemberId, Value)>,
    pub lists: Vec<(MemberId, PastedList)>,
    /// What the input is instead, if it is no cluster data.
    pub foreign: Option<&'static str>,
    /// The moment that the ages in pasted output count back from.
    pub now: Option<Time>,
}

impl Texts {
    /// Whether the text gives ages only. Among dates, the moment of pasting is known only to be after the latest.
    pub fn has_exact_ages(&self) -> bool {
        self.now == Some(UNDATED_NOW)
    }
}

impl Indexer {
    pub async fn read_texts(&mut self, bundle: &Bundle, reporter: &dyn ProgressReporter) -> Texts {
        let (mut texts, mut rebuilt, mut foreign) = (Texts::default(), Vec::new(), Vec::new());
        let files = self.text_files(bundle);
        if let Some(first_left) = files.get(MOST_FILES) {
            let reason =
                format!("only the first {MOST_FILES} loose text files are read, and this is the next");
            self.unreadable.push(Unreadable::new(&first_left.path, reason));
        }
        for (done, member) in files.iter().take(MOST_FILES).enumerate() {
            reporter.report(Progress::counting("Reading text", done, files.len())).await;
            let mut reading = read(bundle, member);
            // The first pass has listed what is wrong with a file of objects, and that stands unless this did better.
            let has_objects = !reading.documents.is_empty() || !reading.rebuilt.0.is_empty();
            let is_data = [".yaml", ".yml", ".json"].iter().any(|ending| member.path.ends_with(ending));
            if !has_objects
                && is_data
                && !reading.is_mostly_log()
                && self.unreadable.iter().any(|part| part.path == member.path)
            {
                continue;
            }
            if self.mixed.contains(&member.id) {
                self.forget(member, !reading.documents.is_empty());
            }
            foreign.extend(reading.foreign);
            rebuilt.push((member.id, std::mem::take(&mut reading.rebuilt)));
            self.add_reading(member, reading, &mut texts);
        }
        self.add_rebuilt(rebuilt, &mut texts);
        // The Makefile of a source archive is no log either.
        let has_log = texts.blocks.iter().any(|block| text::is_log(&block.understood));
        if self.layout == Layout::Text && !has_log && foreign.len() * 2 >= files.len() {
            texts.foreign = foreign.into_iter().max();
            texts.passages.retain(|_| texts.foreign.is_none());
        }
        for (member, subject) in node_log_subjects(bundle) {
            texts
                .passages
                .push(PassageEntry { about: empty_entry(subject, member), lines: PassageLines::default() });
        }
        texts
    }

    /// Text that no layout gives a place to: all of a loose input, and what lies beside a gather.
    fn text_files<'b>(&mut self, bundle: &'b Bundle) -> Vec<&'b Member> {
        let mut roots = BTreeMap::new();
        for member in bundle.members() {
            roots.extend(log_sources::root_of(&member.path).zip(log_sources::layout_of(&member.path)));
        }
        // These hold manifests that were never applied, and a node's configuration files.
        let is_node_file = |path: &str| {
            roots
                .keys()
                .any(|root| path.strip_prefix(root).is_some_and(|rest| !rest.starts_with("resources/")))
        };
        if !roots.is_empty() {
            let is_gathered =
                |path: &str| Location::of(path).layout == Layout::Inspect && !path.contains("sos_commands/");
            let is_foreign = |path: &str| is_node_file(path) && !is_gathered(path);
            self.entries.retain(|entry| !is_foreign(&bundle.member(entry.member).path));
            self.unreadable.retain(|part| !is_foreign(&part.path));
            let is_beside_gather = self
                .entries
                .iter()
                .any(|entry| Location::of(&bundle.member(entry.member).path).layout > Layout::LooseFiles);
            self.layout = roots.values().copied().max().filter(|_| !is_beside_gather).unwrap_or(self.layout);
        }
        let gathers = (self.layout > Layout::SosReport).then(|| GatherFolders::of(bundle, &self.entries));
        let is_attached = |member: &Member| match &gathers {
            _ if member.path.starts_with(ATTACHED) && layout::pod_log(&member.path).is_none() => true,
            Some(gathers) => gathers.is_added(&member.path),
            None => layout::pod_log(&member.path).is_none() || self.entries.is_empty(),
        };
        let is_unread = |member: &&Member| {
            member.size > 0
                && !self.whole.contains(&member.id)
                && member.file_name() != "timestamp"
                && is_attached(member)
                && !roots.keys().any(|root| member.path.starts_with(root))
        };
        let (binaries, mut files): (Vec<_>, Vec<_>) =
            bundle.members().iter().filter(is_unread).partition(|member| member.is_binary);
        // A screenshot beside a gather may show the trouble.
        let is_named = |member: &&Member| {
            member.path.starts_with(ATTACHED)
                || gathers.as_ref().is_some_and(|gathers| !gathers.hold(&member.path))
        };
        let refusal =
            |member: &Member| Unreadable::new(&member.path, format!("it is {}", bundle.describe(member)));
        self.unreadable.extend(binaries.into_iter().filter(is_named).map(refusal));
        files.sort_by_key(|member| &member.path);
        files
    }

    /// Drops what the first pass made of a file that holds more than objects.
    fn forget(&mut self, member: &Member, is_read_again: bool) {
        if is_read_again {
            self.entries.retain(|entry| entry.member != member.id);
        }
        self.unreadable.retain(|part| part.path != member.path);
    }

    fn add_reading(&mut self, member: &Member, reading: Reading, texts: &mut Texts) {
        for documents in &reading.documents {
            self.add_cleaned(member, documents);
        }
        texts.blocks.extend(reading.blocks.into_iter().map(|(lines, understood)| TextBlock {
            path: member.path.clone(),
            first_line: lines.start as u64 + 1,
            last_line: lines.end as u64,
            understood,
        }));
        texts.alerts.extend(reading.alerts.into_iter().map(|reply| (member.id, reply)));
        let lists = reading.lists.into_iter().filter(|_| reading.full_at.is_none());
        texts.lists.extend(lists.map(|list| (member.id, list)));
        for (about, lines) in reading.passages {
            let placed =
                layout::pod_log(&member.path).map(|(namespace, pod, ..)| kinds::POD.subject(namespace, pod));
            let about = about.or(placed).unwrap_or_else(|| kinds::FILE.subject("", &member.path));
            texts.passages.push(PassageEntry { about: empty_entry(about, member.id), lines });
        }
        if let Some(index) = reading.full_at {
            let reason = format!(
                "it has more than {} rows and fragments, so from line {} it is read only as a log",
                text::MOST_PARTS,
                index + 1
            );
            self.unreadable.push(Unreadable::new(&member.path, reason));
        }
        if let Some(index) = reading.other_pane_at {
            let reason = format!(
                "line {} shows two panes of a split terminal, and only the fuller one was read; copy each pane by itself",
                index + 1
            );
            self.unreadable.push(Unreadable::new(&member.path, reason));
        }
        if let Some(first) = reading.unread_rows.first() {
            let more = reading.unread_rows.len() - 1;
            let more = if more > 0 { format!(" (and {more} more)") } else { String::new() };
            let reason = format!("line {}{more} stands in a table, and does not fit its columns", first + 1);
            self.unreadable.push(Unreadable::new(&member.path, reason));
        }
    }

    fn add_rebuilt(&mut self, files: Vec<(MemberId, Rebuilt)>, texts: &mut Texts) {
        let objects = || files.iter().flat_map(|(_, rebuilt)| rebuilt.0.values());
        if self.entries.is_empty() && objects().next().is_some() {
            self.layout = self.layout.max(Layout::Pasted);
            texts.now = Some(
                objects().filter_map(|parts| text::latest_time(&parts.object)).max().unwrap_or(UNDATED_NOW),
            );
        }
        for (member, rebuilt) in files {
            for (subject, mut parts) in rebuilt.0 {
                // Beside objects with real dates, an age would need a date to be made up for it.
                text::resolve_ages(&mut parts.object, texts.now);
                parts.lines.sort_by_key(|lines| lines.start);
                let lines: Box<[_]> =
                    parts.lines.iter().map(|lines| lines.start as u64 + 1..lines.end as u64 + 1).collect();
                self.entries.push(Entry {
                    line: lines[0].start,
                    text: HeldText::Plain(parts.object.to_string().into()),
                    fidelity: Fidelity::Rebuilt(lines),
                    ..empty_entry(subject, member)
                });
            }
        }
    }
}

/// Of the copies of one object, the first is kept. A gather's is whole, but if it is well and pasted output shows
/// it failing, keeping the gather's would drop that in silence.
pub(crate) fn put_pasted_trouble_first(copies: &mut [Entry]) {
    let is_pasted = |entry: &Entry| matches!(entry.fidelity, Fidelity::Rebuilt(_));
    let shows_trouble = |entry: &Entry| {
        let object = entry.syntax.parse(&entry.text.read(), Keep::Lean).unwrap_or_default();
        let is_bad = |condition: &Value| match condition.get("type").str() {
            "Available" | "Ready" => condition.get("status").str() != "True",
            name => {
                (name.ends_with("Degraded") || name == "Failing") && condition.get("status").str() == "True"
            }
        };
        object.at("status.phase").str() != "Succeeded"
            && object.at("status.conditions").items().iter().any(is_bad)
    };
    if let Some(pasted) = copies.iter().skip(1).position(|entry| is_pasted(entry) && shows_trouble(entry))
        && !shows_trouble(&copies[0])
    {
        copies.swap(0, pasted + 1);
    }
}

fn read(bundle: &Bundle, member: &Member) -> Reading {
    let mut bytes = Vec::new();
    if member.size < TEXT_BYTES as u64 {
        // Damage was listed in the first pass.
        let _ = read_up_to(&*bundle.content(member), 0, TEXT_BYTES, &mut bytes);
    }
    if (1..TEXT_BYTES).contains(&bytes.len()) {
        return text::read(&lossy_text(&bytes));
    }
    let count = bundle.text(member).line_count();
    let understood = format!(
        "a log; only a text under {} is searched for tables and objects",
        byte_size(TEXT_BYTES as u64)
    );
    let lines = PassageLines { ranges: std::iter::once(1..count + 1).collect(), ..PassageLines::default() };
    let mut reading = Reading::default();
    (reading.blocks, reading.passages) = (vec![(0..count as usize, understood)], [(None, lines)].into());
    reading
}

/// The machines of a log bundle or a sosreport. Each gets a passage with no lines, as a subject for its logs.
fn node_log_subjects(bundle: &Bundle) -> Vec<(MemberId, Subject)> {
    if !bundle.members().iter().any(|member| log_sources::layout_of(&member.path).is_some()) {
        return Vec::new();
    }
    let logs = bundle.members().iter().filter_map(|member| log_sources::node_log(bundle, member));
    let machines: BTreeMap<_, _> =
        logs.filter(|log| log.is_from_node()).filter_map(|log| Some((log.node?, log.member.id))).collect();
    machines.into_iter().map(|(name, member)| (member, kinds::NODE.subject("", &name))).collect()
}

fn empty_entry(subject: Subject, member: MemberId) -> Entry {
    Entry {
        subject,
        revision: 0,
        member,
        line: 1,
        syntax: Syntax::Json,
        text: HeldText::Plain("{}".into()),
        fidelity: Fidelity::Rebuilt(Box::new([])),
        derived: Derived::default(),
    }
}
