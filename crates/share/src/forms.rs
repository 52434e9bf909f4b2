//! Writes a snapshot in each of its forms.

use mustsee_api::{Handover, Redactions};

use crate::prose::Markup;
use crate::snapshot::Snapshot;
use crate::{comment, link, report};

pub(crate) fn handover(snapshot: &Snapshot, redactions: Redactions) -> Handover {
    Handover {
        verdict: snapshot.verdict,
        headline: snapshot.headline.to_string(),
        report: report::html(snapshot),
        markdown: comment::write(snapshot, Markup::Markdown),
        text: comment::write(snapshot, Markup::Plain),
        snapshot: link::pack(snapshot),
        redactions,
        private_values: Vec::new(),
    }
}
