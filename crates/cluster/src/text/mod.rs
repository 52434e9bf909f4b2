//! One reader for whatever people paste or attach.
//!
//! A text is split into blocks by content, never by file name. Tables, `oc describe` and fragments become
//! objects. What is left, logs and lone messages, becomes passages. Every line keeps its number.

mod columns;
mod command;
mod describe;
mod described;
mod foreign;
mod installer;
mod passage;
mod rebuilt;
mod rows;
mod structured;
mod table;
mod unit;
mod unwrap;
mod upgrade;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use lazy_regex::regex;
use mustsee_base::Subject;

use self::command::Hint;
pub use self::passage::Section;
pub(crate) use self::passage::{PassageEntry, PassageLines};
pub use self::rebuilt::UNNAMED;
pub(crate) use self::rebuilt::{Rebuilt, latest_time, resolve_ages};
use crate::Value;
use crate::coverage::EVERY_NAMESPACE;
use crate::kinds::Kind;
use crate::log::{Form, Record};
use crate::syntax::Syntax;

/// Each row or fragment becomes an object, which costs a hundred times its text. The largest clusters have fewer pods.
pub(crate) const MOST_PARTS: usize = 30_000;

/// What one file holds. Lines are counted from 0.
#[derive(Default)]
pub(crate) struct Reading {
    /// Each block's lines, and what it was understood to be.
    pub blocks: Vec<(Range<usize>, String)>,
    pub documents: Vec<Documents>,
    pub rebuilt: Rebuilt,
    /// By the object that the command above them names, if any.
    pub passages: BTreeMap<Option<Subject>, PassageLines>,
    pub alerts: Vec<Value>,
    pub lists: Vec<PastedList>,
    /// Lines under a table's header that fit no column.
    pub unread_rows: Vec<usize>,
    /// The line from which all is read as a log, as [`MOST_PARTS`] came before it.
    pub full_at: Option<usize>,
    /// The first line on which a pane of a split terminal was left out.
    pub other_pane_at: Option<usize>,
    /// What it is instead, if it is no cluster data.
    pub foreign: Option<&'static str>,
    /// The index of the latest command's line, or 0.
    command_at: usize,
}

/// The output of a command that asked for every object of a kind.
pub(crate) struct PastedList {
    pub kind: Kind<'static>,
    pub namespace: String,
}

/// YAML or JSON with whole objects in it, freed of its wrappers.
pub(crate) struct Documents {
    pub syntax: Syntax,
    pub text: String,
    pub first_line: usize,
}

struct Reader<'t> {
    lines: Vec<Cow<'t, str>>,
    at: usize,
    /// The line where an installer last reported success, or 0.
    installed_at: usize,
    /// How many rows, fragments and other parts that are no log have been read.
    parts: usize,
    hint: Hint,
    /// The commands that have any output, each with the index of its line.
    commands: Vec<(usize, String)>,
    reading: Reading,
}

/// What the installer logged before this line was of an attempt that a later one made good.
const INSTALLED: &str = "Install complete!";

pub(crate) fn read(text: &str) -> Reading {
    let unwrap::Unwrapped { lines, other_pane_at } = unwrap::unwrap_all(text);
    let mut reader = Reader {
        installed_at: lines.iter().rposition(|line| line.contains(INSTALLED)).unwrap_or(0),
        lines,
        at: 0,
        parts: 0,
        hint: Hint::default(),
        commands: Vec::new(),
        reading: Reading { other_pane_at, ..Reading::default() },
    };
    while reader.at < reader.lines.len() {
        let start = reader.at;
        if let Some(understood) = reader.block() {
            reader.note_output();
            reader.reading.add_block(start..reader.at, understood);
        }
    }
    let Reader { lines, commands, mut reading, .. } = reader;
    let has_objects =
        !(reading.documents.is_empty() && reading.rebuilt.0.is_empty() && reading.alerts.is_empty());
    if let Some(foreign) = foreign::describe(text, &lines).filter(|_| !has_objects) {
        let blocks = vec![(0..lines.len(), format!("{foreign}, which is no cluster data"))];
        return Reading { blocks, foreign: Some(foreign), ..Reading::default() };
    }
    reading.rebuilt.settle();
    passage::mark_repeated_commands(reading.passages.values_mut(), &commands);
    reading
}

impl Reader<'_> {
    fn line(&self) -> &str {
        &self.lines[self.at]
    }

    fn note_output(&mut self) {
        let at = self.reading.command_at;
        if self.commands.last().is_none_or(|(known, _)| *known != at) {
            self.commands.push((at, Hint::typed(&self.lines[at]).unwrap_or_default().to_owned()));
        }
    }

    /// Reads at least one line, and says what it was. Blank lines and commands are no blocks.
    fn block(&mut self) -> Option<Cow<'static, str>> {
        if self.parts >= MOST_PARTS {
            self.reading.full_at.get_or_insert(self.at);
            return self.log_line(Form::Leveled);
        }
        if let Some(understood) = self.installer_condition() {
            self.parts += 1;
            return Some(understood.into());
        }
        let line = self.line().trim();
        // Most lines of a long text are a log's, and this spares them every other test.
        let stamped = regex!(
            r#"^(?:[IWEF][01][0-9]{3} |time="|level=|[0-9]{4}-[0-9-]{5}T|[A-Z][a-z]{2} [ 0-9]{2} [0-9]{2}:)"#
        );
        if let Some(start) = stamped.find(line) {
            let is_journal = start.as_str().ends_with(':');
            return self.log_line(if is_journal { Form::Journal } else { Form::Leveled });
        }
        let command = Hint::of_dump_marker(line)
            .or_else(|| line.starts_with("==== END logs").then(Hint::default))
            .or_else(|| Hint::of(line));
        if command.is_some() || line.is_empty() || line == "---" {
            if let Some(hint) = command {
                (self.hint, self.reading.command_at) = (hint, self.at);
            }
            self.at += 1;
            return None;
        }
        let readers = [Self::unit, Self::table, Self::upgrade, Self::yaml, Self::json, Self::describe];
        let start = self.at;
        match readers.iter().find_map(|read| read(self)) {
            Some(understood) if self.at > start => {
                self.parts += 1;
                self.note_list(start);
                Some(understood.into())
            }
            _ => {
                if self.line().starts_with("No resources found") {
                    self.note_list(start);
                }
                self.at = start;
                self.log_line(Record::of(self.line()).form)
            }
        }
    }

    /// `start` is the first line of a block that was understood. An ellipsis shows that a person cut the list.
    fn note_list(&mut self, start: usize) {
        let is_whole = std::mem::take(&mut self.hint.is_whole);
        let is_cut = || {
            let mut output = self.lines[start..].iter().take_while(|line| Hint::of(line).is_none());
            output.any(|line| regex!(r"(?i)^ *[\[(<]? *(?:\.\.+|…|-*snip)").is_match(line))
        };
        if let Some(kind) = self.hint.kind().filter(|_| is_whole)
            && self.reading.unread_rows.last().is_none_or(|row| *row < start)
            && !is_cut()
        {
            let namespace = match () {
                _ if kind.is_cluster_scoped() => "",
                _ if self.hint.is_of_all_namespaces => EVERY_NAMESPACE,
                _ => &self.hint.namespace,
            };
            self.reading.lists.push(PastedList { kind, namespace: namespace.to_owned() });
        }
    }

    fn log_line(&mut self, form: Form) -> Option<Cow<'static, str>> {
        self.reading.add_to_passage(&self.hint, self.at);
        self.at += 1;
        Some(if form == Form::Klog || form == Form::Json { Form::Leveled } else { form }.name().into())
    }
}

impl Reading {
    pub fn is_mostly_log(&self) -> bool {
        let logs = self.blocks.iter().filter(|(_, understood)| is_log(understood));
        logs.map(|(lines, _)| lines.len()).sum::<usize>() * 2
            > self.blocks.last().map_or(0, |(lines, _)| lines.end)
    }

    fn add_block(&mut self, lines: Range<usize>, understood: Cow<'_, str>) {
        let text = Form::Plain.name();
        // A stack trace or a wrapped line belongs to the log around it.
        match self.blocks.last_mut() {
            Some((last, name)) if *name == understood && !name.starts_with("a table") => last.end = lines.end,
            Some((last, name))
                if last.end == lines.start && is_log(name) && (understood == text || is_log(&understood)) =>
            {
                last.end = lines.end;
            }
            _ => self.blocks.push((lines, understood.into_owned())),
        }
    }

    fn passage(&mut self, hint: &Hint) -> &mut PassageLines {
        let kind = (!hint.name.is_empty()).then(|| hint.kind()).flatten();
        let about = kind.map(|kind| {
            kind.subject(if kind.is_cluster_scoped() { "" } else { &hint.namespace }, &hint.name)
        });
        let passage = self.passages.entry(about).or_default();
        let first_line = self.command_at as u64 + 1;
        if passage.sections.last().is_none_or(|section| section.first_line != first_line) {
            passage.sections.push(Section { first_line, is_run_again: false });
        }
        passage
    }

    fn add_to_passage(&mut self, hint: &Hint, index: usize) {
        let (ranges, number) = (&mut self.passage(hint).ranges, index as u64 + 1);
        match ranges.last_mut() {
            Some(last) if last.end == number => last.end += 1,
            _ => ranges.push(number..number + 1),
        }
    }

    /// A message that is not one line of the file, as when YAML folded it.
    fn add_message(&mut self, hint: &Hint, index: usize, message: String) {
        self.passage(hint).messages.push((index as u64 + 1, message));
    }
}

/// Whether a block was understood to be a log of any form.
pub(crate) fn is_log(understood: &str) -> bool {
    understood == Form::Journal.name() || understood.ends_with(Form::Leveled.name())
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}
