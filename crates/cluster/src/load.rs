//! Indexes the objects of each file as the bundle's one pass comes to it.

use std::borrow::Cow;

use mustsee_base::{Unreadable, byte_size};
use mustsee_bundle::{ByteSource, Member, MemberId, Visitor, read_up_to};
use rustc_hash::FxHashSet;

use crate::coverage::Coverage;
use crate::entry::{Derived, Entry, Fidelity, HeldText};
use crate::kinds::{self, Kind};
use crate::layout::{self, Layout, Location};
use crate::syntax::{Document, Found, Keep, Syntax, newlines};
use crate::text::Documents;

/// A file of objects is in memory while it is indexed.
const FILE_BYTES: usize = 768 << 20;
/// Object text is held as it is up to this much, which spares all but the largest clusters the time to compress it.
const PLAIN_BYTES: usize = 384 << 20;
/// Two clusters share a 4 GiB address space. This much holds about 3.5 GB of YAML.
const HELD_BYTES: usize = 1 << 30;

const PASTED_BYTES: u64 = 64 << 10;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

#[derive(Default)]
pub(crate) struct Indexer {
    pub entries: Vec<Entry>,
    pub coverage: Coverage,
    pub unreadable: Vec<Unreadable>,
    pub layout: Layout,
    /// The files that need no second reading: they hold objects and nothing else, or are cut short.
    pub whole: FxHashSet<MemberId>,
    /// The loose files that started as objects, and turned out to hold other text too.
    pub mixed: FxHashSet<MemberId>,
    pub audit_logs: Vec<MemberId>,
    /// Archives that only look like a gather's side archives, as no gather lies around them.
    pub stray_archives: FxHashSet<String>,
    /// Whether any object came from a file of Insights' own, and any from a YAML file of `oc adm inspect`.
    has_insights: bool,
    has_inspected: bool,
    held: usize,
    buffer: Vec<u8>,
}

/// Go writes `apiVersion` and `auditID` at the start of a request, and so does whatever sorts the keys.
fn is_audit_log(head: &[u8]) -> bool {
    memchr::memmem::find(head, b"\"audit.k8s.io/")
        .is_some_and(|at| memchr::memmem::find(&head[at..], br#""auditID":"#).is_some())
}

impl Visitor for Indexer {
    fn enters(&self, path: &str) -> bool {
        !layout::is_side_archive(path) || self.stray_archives.contains(path)
    }

    fn reads_later(&self, member: &Member) -> bool {
        member.is_encoded() && self.audit_logs.last() == Some(&member.id)
    }

    fn visit(&mut self, member: &Member, head: &[u8], content: &dyn ByteSource) {
        if is_audit_log(head) {
            self.audit_logs.push(member.id);
            // A few pasted lines are diagnosed as any other text.
            if member.is_encoded() || member.size > PASTED_BYTES {
                self.whole.insert(member.id);
            }
            return;
        }
        let Some(syntax) = syntax_of(member, head) else { return };
        let mut bytes = std::mem::take(&mut self.buffer);
        bytes.clear();
        let limit =
            if member.is_encoded() { FILE_BYTES } else { member.size.min(FILE_BYTES as u64) as usize };
        let location = Location::of(&member.path);
        match read_up_to(content, 0, limit, &mut bytes) {
            _ if bytes.len() >= FILE_BYTES => {
                self.report(
                    member,
                    format!("a file of objects may hold at most {}", byte_size(FILE_BYTES as u64)),
                );
            }
            Ok(()) if bytes.trim_ascii().is_empty() && location.layout == Layout::Inspect => {
                self.report(member, "it is empty; the gather did not get its content");
            }
            outcome => {
                let (text, is_cut) = (lossy_text(&bytes), outcome.is_err());
                let known = self.entries.len();
                let mut documents = syntax.documents(&text);
                if let (Err(error), Some(last)) = (outcome, documents.last_mut()) {
                    // Cut YAML often still parses, so the last object cannot be trusted.
                    if syntax != Syntax::Json && last.damage.len() < 2 {
                        last.objects.pop();
                    }
                    last.damage = vec![error.to_string()];
                }
                if location.layout == Layout::Inspect
                    && !text.ends_with('\n')
                    && let Some(last) = documents.last_mut().filter(|last| last.list.is_none())
                    && last.objects.pop_if(|object| lacks_its_end(object)).is_some()
                {
                    last.damage.push("it ends in the middle of an object; it was cut short".into());
                }
                let is_sound = documents.iter().all(|document| document.damage.is_empty())
                    && (syntax == Syntax::Yaml || documents.len() == 1 && is_only_json(&text));
                let expected: usize = documents.iter().map(|document| document.objects.len()).sum();
                let has_list = documents
                    .iter()
                    .any(|document| document.list.as_ref().is_some_and(|list| !list.is_empty()));
                let mut position = (0, 1);
                for document in documents {
                    self.add_document(member, &location, &text, document, &mut position);
                }
                let has_all = self.entries.len() - known == expected && (expected > 0 || has_list);
                if is_cut || location.layout != Layout::LooseFiles || (is_sound && has_all) {
                    self.whole.insert(member.id);
                } else {
                    self.mixed.insert(member.id);
                }
            }
        }
        if bytes.capacity() <= PLAIN_BYTES {
            self.buffer = bytes;
        }
    }
}

impl Indexer {
    /// Insights keeps a few JSON files in folders that are named as a must-gather's, and those are not complete lists.
    pub fn settle_layout(&mut self) {
        if self.layout == Layout::Inspect && self.has_insights && !self.has_inspected {
            (self.layout, self.coverage) = (Layout::Insights, Coverage::default());
        }
    }

    /// `position` is the offset and line of the latest object, from which the next one's line is counted.
    fn add_document(
        &mut self,
        member: &Member,
        location: &Location<'_>,
        text: &str,
        document: Document<'_>,
        position: &mut (usize, u64),
    ) {
        let listed = document.list.as_ref().and_then(|list| {
            let name = list.get("kind").str().strip_suffix("List").filter(|name| !name.is_empty())?;
            Some(Kind::from_api(list.get("apiVersion").str(), name))
        });
        let (first, expected) = (self.entries.len(), document.objects.len());
        let mut damage = document.damage;
        for found in document.objects {
            *position = (found.offset, position.1 + newlines(&text[position.0..found.offset]));
            if self.held > HELD_BYTES {
                damage.push("the bundle holds more objects than fit in memory".into());
                break;
            }
            self.add_object(member, location, listed, found, position.1);
        }
        let added = &self.entries[first..];
        // A file that the gather wrote holds objects and nothing else.
        let is_gathered = location.layout == Layout::Inspect && member.path.ends_with(".yaml");
        if damage.is_empty()
            && is_gathered
            && (added.len() < expected)
            && (location.kind.is_some() || listed.is_some())
        {
            damage.push("it holds something that is not an object; it may have been cut short".into());
        }
        if !added.is_empty() {
            self.layout = self.layout.max(location.layout);
            self.has_insights |= location.layout == Layout::Insights;
            self.has_inspected |= location.layout == Layout::Inspect && !member.path.contains(".json");
        }
        match (damage.first(), &document.list) {
            (Some(reason), _) => self.report(member, reason),
            (None, Some(list)) if list.at("metadata.continue").is_empty() => {
                self.coverage.add_list(member.id, location, listed, added);
            }
            _ => {}
        }
    }

    fn add_object(
        &mut self,
        member: &Member,
        location: &Location<'_>,
        listed: Option<Kind<'_>>,
        found: Found<'_>,
        line: u64,
    ) {
        let header = &found.header;
        let stated = Kind::from_api(header.get("apiVersion").str(), header.get("kind").str());
        let Some(mut kind) = Some(stated).filter(|kind| !kind.name.is_empty()).or(listed).or(location.kind)
        else {
            return;
        };
        if header.get("apiVersion").is_null() || kind.group == "extensions" {
            kind = kinds::by_name(kind.name)
                .filter(|_| kind.group.is_empty() || kind.group == "extensions")
                .unwrap_or(kind);
        }
        // Insights trims events and operator resources down to a few top-level fields.
        let is_trimmed = location.layout == Layout::Insights && header.get("metadata").is_null();
        let identity = if is_trimmed { header } else { header.get("metadata") };
        let name = match identity.get("name").to_string() {
            _ if is_trimmed && kind == kinds::EVENT => format!("event-{}", self.entries.len()),
            name if name.is_empty() || (is_trimmed && stated.name.is_empty()) => return,
            name => name,
        };
        let namespace = match identity.get("namespace").to_string() {
            unstated if unstated.is_empty() && is_trimmed => {
                location.namespace.unwrap_or_default().to_owned()
            }
            namespace => namespace,
        };
        let text = if self.held < PLAIN_BYTES {
            self.held += found.text.len();
            HeldText::Plain(Box::from(&*found.text))
        } else {
            let packed = lz4_flex::compress_prepend_size(found.text.as_bytes());
            self.held += packed.len();
            HeldText::Lz4(packed.into())
        };
        self.entries.push(Entry {
            subject: kind.subject(&namespace, &name),
            revision: identity.get("resourceVersion").int().unwrap_or(0).unsigned_abs(),
            member: member.id,
            line,
            syntax: found.syntax,
            text,
            fidelity: match found.text {
                Cow::Borrowed(_) => Fidelity::Verbatim,
                Cow::Owned(_) => Fidelity::Rebuilt(std::iter::once(line..line + 1).collect()),
            },
            derived: Derived::default(),
        });
    }

    /// Adds objects that the text reader found among other text.
    pub fn add_cleaned(&mut self, member: &Member, found: &Documents) {
        let location = Location { layout: Layout::LooseFiles, ..Location::of(&member.path) };
        let (known, mut position) = (self.entries.len(), (0, found.first_line as u64 + 1));
        for document in found.syntax.documents(&found.text) {
            self.add_document(member, &location, &found.text, document, &mut position);
        }
        for entry in
            self.entries[known..].iter_mut().filter(|entry| matches!(entry.fidelity, Fidelity::Verbatim))
        {
            entry.fidelity = Fidelity::Cleaned;
        }
    }

    fn report(&mut self, member: &Member, reason: impl ToString) {
        self.unreadable.push(Unreadable::new(&member.path, reason));
    }
}

/// Cut YAML often still parses. A gather sorts the keys, so a cut takes the field that a kind has near its end.
fn lacks_its_end(object: &Found<'_>) -> bool {
    let last_field =
        match Kind::from_api(object.header.get("apiVersion").str(), object.header.get("kind").str()) {
            kinds::CLUSTER_OPERATOR => "status.versions",
            kinds::CLUSTER_VERSION => "status.versionHash",
            kinds::NODE => "status.nodeInfo",
            kinds::POD => "status.qosClass",
            kinds::POOL => "status.updatedMachineCount",
            _ => return false,
        };
    object.syntax.parse(&object.text, Keep::Lean).is_ok_and(|whole| whole.at(last_field).is_null())
}

/// Without a byte-order mark, and with Unix line ends.
pub(crate) fn lossy_text(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    // The strict check is several times faster.
    let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
    match (memchr::memchr(b'\r', bytes), memchr::memchr(b'\n', bytes)) {
        (None, _) => text,
        (Some(_), Some(_)) => text.replace("\r\n", "\n").into(),
        (Some(_), None) => text.replace('\r', "\n").into(),
    }
}

fn is_only_json(text: &str) -> bool {
    text.trim().starts_with(['{', '[']) && text.trim().ends_with(['}', ']'])
}

/// Whether the file may hold objects. Its content decides, and its name where the content is silent.
fn syntax_of(member: &Member, head: &[u8]) -> Option<Syntax> {
    let name = member.file_name().trim_end_matches(".gz");
    if layout::is_node_dump(&member.path) {
        return None;
    }
    if name.contains(".log") && !name.ends_with(".yaml") && !name.ends_with(".json") {
        return None;
    }
    let head = head.strip_prefix(BYTE_ORDER_MARK).unwrap_or(head).trim_ascii_start();
    let has = |words: &[u8]| memchr::memmem::find(head, words).is_some();
    let is_yaml_name = name.ends_with(".yaml") || name.ends_with(".yml");
    match head.first() {
        Some(b'{' | b'[') if name.ends_with(".json") => Some(Syntax::Json),
        Some(b'{') if has(b"\"apiVersion\":") && !has(b"audit.k8s.io") => Some(Syntax::Json),
        _ if has(b"\"apiVersion\":") && (has(b"\n{\n") || has(b"\n{\r\n")) && !is_yaml_name => {
            Some(Syntax::Json)
        }
        _ if is_yaml_name || head.starts_with(b"apiVersion:") || has(b"\napiVersion:") => Some(Syntax::Yaml),
        _ => None,
    }
}
