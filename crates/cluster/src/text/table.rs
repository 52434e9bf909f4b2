//! Tables of any kind: rows that a terminal wrapped, and rows that only their header explains.

use std::borrow::Cow;

use lazy_regex::regex;
use serde_json::json;

use super::columns::set_column;
use super::command::Hint;
use super::rebuilt::UNKNOWN_KIND;
use super::rows::Row;
use super::{MOST_PARTS, Reader, indent};
use crate::kinds::{self, Kind};
use crate::log::{Form, Record};

/// No terminal is narrower, so a shorter line was not wrapped.
const NARROWEST_TERMINAL: usize = 60;
const MOST_WRAPPED_LINES: usize = 40;

/// The columns that tell a kind, the most particular first.
const KINDS: [(&[&str], Kind<'static>); 24] = [
    (&["PROGRESSING", "DEGRADED"], kinds::CLUSTER_OPERATOR),
    (&["MACHINECOUNT"], kinds::POOL),
    (&["RESTARTS"], kinds::POD),
    (&["ROLES"], kinds::NODE),
    (&["LAST SEEN"], kinds::EVENT),
    (&["REQUESTOR"], kinds::CSR),
    (&["ASSESSMENT", "PHASE"], kinds::NODE),
    (&["PHASE", "ZONE"], kinds::MACHINE),
    (&["DESIRED", "UP-TO-DATE"], kinds::DAEMON_SET),
    (&["READY", "UP-TO-DATE"], kinds::DEPLOYMENT),
    (&["DESIRED", "AVAILABLE"], kinds::MACHINE_SET),
    (&["DESIRED", "CURRENT"], kinds::REPLICA_SET),
    (&["STATUS", "VOLUME"], kinds::CLAIM),
    (&["RECLAIM POLICY"], kinds::VOLUME),
    (&["ALLOWED DISRUPTIONS"], kinds::BUDGET),
    (&["SERVICE", "AVAILABLE"], kinds::API_SERVICE),
    (&["DISPLAY", "PHASE"], kinds::CSV),
    (&["ADDRESSTYPE"], kinds::ENDPOINT_SLICE),
    (&["ENDPOINTS"], kinds::ENDPOINTS),
    (&["CLUSTER-IP"], kinds::SERVICE),
    (&["HOST/PORT"], kinds::ROUTE),
    (&["HOSTS", "PORTS"], kinds::INGRESS),
    (&["POD-SELECTOR"], kinds::NETWORK_POLICY),
    (&["PROVISIONER"], kinds::STORAGE_CLASS),
];

/// Each column's name and where it starts.
struct Header(Vec<(String, usize)>);

impl Reader<'_> {
    /// Reads a table that starts at the cursor, with or without its header.
    pub(super) fn table(&mut self) -> Option<String> {
        let header = Header::of(self.line());
        let margin = indent(self.line());
        if header.is_none() && self.row_at(self.at, margin, 0).0.is_none() {
            return None;
        }
        self.at += usize::from(header.is_some());
        let width = self.lines[self.at..]
            .iter()
            .take(MOST_WRAPPED_LINES)
            .take_while(|line| !self.ends_table(line))
            .map(|line| line.len())
            .max();
        let (mut kind, mut count) = (String::new(), 0);
        while self.parts < MOST_PARTS && self.goes_on(header.as_ref()) {
            self.parts += 1;
            let (row, text, mut length) = self.row_at(self.at, margin, width.unwrap_or(0));
            let is_rule = !text.bytes().any(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
            match row.or_else(|| header.as_ref()?.row(&text, &self.hint)) {
                _ if is_rule => length = 1,
                Some(row) => {
                    (kind, count) = (row.kind().to_owned(), count + 1);
                    row.add_to(&mut self.reading.rebuilt, self.at..self.at + length);
                }
                None if header.is_some() && cells(self.line()).count() > 2 => {
                    self.reading.unread_rows.push(self.at);
                    self.reading.add_to_passage(&self.hint, self.at);
                    length = 1;
                }
                None => break,
            }
            self.at += length;
        }
        Some(if count == 0 {
            "a table with no rows".into()
        } else {
            format!("a table of {}", mustsee_base::count_of(count, &format!("{kind} row")))
        })
    }

    /// Moves past the blank lines that mail and tickets put between rows, if a row follows them.
    fn goes_on(&mut self, header: Option<&Header>) -> bool {
        let Some(blanks) = self.lines[self.at..].iter().take(3).position(|line| !line.trim().is_empty())
        else {
            return false;
        };
        let next = &self.lines[self.at + blanks];
        let fits = |header: &Header| cells(next).count() > 2 && header.row(next, &self.hint).is_some();
        let is_row = || header.is_some_and(|header| Row::of(next, "").is_some() || fits(header));
        let goes_on = !self.ends_table(next) && (blanks == 0 || is_row());
        self.at += if goes_on { blanks } else { 0 };
        goes_on
    }

    fn ends_table(&self, line: &str) -> bool {
        line.trim().is_empty() || Hint::of(line).is_some() || Header::of(line).is_some()
    }

    /// The row at `start` with the lines that continue it, and how many lines that is.
    fn row_at(&self, start: usize, margin: usize, width: usize) -> (Option<Row>, Cow<'_, str>, usize) {
        let row_of = |text: &str| Row::of(text, &self.hint.namespace);
        let mut text = Cow::Borrowed(&*self.lines[start]);
        // Joining costs more than trying, and a log's line is seldom even the start of a row.
        if width == 0
            && !regex!(r"^[ |]*[a-z0-9][^ :]*[ \t].*(?:True|False|Ready|[0-9]/[0-9]|system:|Normal|Warning)")
                .is_match(&text)
        {
            return (None, text, 1);
        }
        let mut length = 1;
        while let Some(next) = self
            .lines
            .get(start + length)
            .filter(|next| length < MOST_WRAPPED_LINES && !self.ends_table(next))
        {
            let last = self.lines[start + length - 1].len();
            let is_cut = last >= NARROWEST_TERMINAL && last == width;
            let is_indented = indent(next) > margin && last >= NARROWEST_TERMINAL;
            let starts_row = indent(next) == margin
                && (row_of(next).is_some() || cells(next).count() > 2 && regex!("^ *[a-z]").is_match(next));
            // The last row is often the longest, and a person's sentence may follow it.
            let is_sentence = length == 1 && regex!(r"^ *[A-Z][a-z]* [^:=]*[.?!] *$").is_match(next);
            if !(is_cut || is_indented)
                || is_sentence
                || starts_row
                || row_of(next).is_some()
                || Record::of(next).form != Form::Plain
            {
                break;
            }
            text.to_mut().push_str(next);
            length += 1;
        }
        match (row_of(&text), row_of(&self.lines[start])) {
            // Rows with no message are all of one width, and that is no terminal's.
            (None, Some(whole)) => (Some(whole), Cow::Borrowed(&*self.lines[start]), 1),
            (row, _) => (row, text, length),
        }
    }
}

/// The cells of a line whose spacing is intact, each with its offset.
fn cells(line: &str) -> impl Iterator<Item = (usize, &str)> {
    regex!(r"[^ \t|]+(?: [^ \t|]+)*").find_iter(line).map(|cell| (cell.start(), cell.as_str()))
}

impl Header {
    fn of(line: &str) -> Option<Header> {
        if !regex!(r"^[ \t|]*(?:NAME|NAMESPACE|LAST SEEN)[ \t|][A-Z0-9 \t|()/_%-]*[A-Z][A-Z0-9 \t|()/_%-]*$")
            .is_match(line)
        {
            return None;
        }
        let spaced: Vec<_> = cells(line).collect();
        let columns = match spaced[..] {
            [(_, all)] => all.split(' ').map(|name| (name.to_owned(), 0)).collect(),
            _ => spaced.into_iter().map(|(start, name)| (name.to_owned(), start)).collect(),
        };
        Some(Header(columns))
    }

    fn has(&self, column: &str) -> bool {
        self.0.iter().any(|(name, _)| name == column)
    }

    /// Each cell under its column. Where cells are blank, only their places say which.
    fn cells_of<'l>(&self, line: &'l str) -> Option<Vec<(&str, &'l str)>> {
        let names = self.0.iter().map(|(name, _)| name.as_str());
        let (spaced, words): (Vec<_>, Vec<_>) = (cells(line).collect(), line.split_whitespace().collect());
        let under = |(start, cell): &(usize, &'l str)| {
            Some((self.0.iter().find(|(_, own)| own.abs_diff(*start) <= 1)?.0.as_str(), *cell))
        };
        match () {
            _ if spaced.len() == self.0.len() => {
                Some(names.zip(spaced.iter().map(|(_, cell)| *cell)).collect())
            }
            _ if spaced.len() > 1 && spaced.iter().all(|cell| under(cell).is_some()) => {
                spaced.iter().map(under).collect()
            }
            _ if words.len() == self.0.len() => Some(names.zip(words).collect()),
            _ if words.len() == 1 => spaced.iter().map(under).collect(),
            _ => None,
        }
    }

    fn row(&self, line: &str, hint: &Hint) -> Option<Row> {
        let cells = self.cells_of(line)?;
        let cell = |column: &str| cells.iter().find(|(name, _)| *name == column).map(|(_, cell)| *cell);
        let (prefix, name) = cell("NAME").map(|name| name.split_once('/').unwrap_or(("", name)))?;
        if !regex!(r"^[a-z0-9][0-9A-Za-z.:_-]*$").is_match(name) {
            return None;
        }
        let by_columns = KINDS
            .iter()
            .find(|(columns, _)| columns.iter().all(|column| self.has(column)))
            .map(|(_, kind)| *kind);
        let kind = kinds::by_resource(prefix).or(by_columns).or(hint.kind()).unwrap_or(UNKNOWN_KIND);
        // These have a shape, and a row that lacks it would be read wrongly. An operator may have no status yet.
        let has_shape = [
            kinds::CLUSTER_OPERATOR,
            kinds::CLUSTER_VERSION,
            kinds::POOL,
            kinds::POD,
            kinds::EVENT,
            kinds::CSR,
        ]
        .contains(&kind);
        if (has_shape || self.has("ROLES")) && (kind != kinds::CLUSTER_OPERATOR || cells.len() > 2) {
            return None;
        }
        let mut object = json!({"metadata": {}, "spec": {}, "status": {"conditions": []}});
        cells.iter().for_each(|(column, cell)| set_column(&mut object, kind, column, cell));
        if kind == kinds::NODE && cell("ASSESSMENT") == Some("Degraded") {
            object["metadata"]["annotations"] = json!({
                "machineconfiguration.openshift.io/state": "Degraded",
                "machineconfiguration.openshift.io/reason": cell("MESSAGE"),
            });
        }
        Some(Row::Object(kind.subject(cell("NAMESPACE").unwrap_or(&hint.namespace), name), object))
    }
}
