//! Everything that leaves: each answer here has passed through the redactor.

use std::rc::Rc;

use mustsee_api::{
    Diff, Excerpt, Handover, Masking, Pin, Redacted, Redactions, Rows, Selection, Table, Zone,
};
use mustsee_bundle::Pace;
use mustsee_cluster::log::Record;
use mustsee_plot::{Range, Sheet};
use mustsee_redact::{Briefing, Redactor};
use mustsee_share::{Material, Picture, Side};

use crate::analysis::Analysis;

/// The cluster under study, and the working ones that it is compared with.
pub struct Sharing<'a> {
    pub main: &'a Analysis,
    pub working: Vec<&'a Analysis>,
}

impl Sharing<'_> {
    /// `diff` is the comparison with the working clusters, if there are any.
    pub async fn handover(
        &self,
        diff: Option<&Diff>,
        selection: &Selection,
        masking: &Masking,
        pace: &dyn Pace,
    ) -> Handover {
        self.handover_with(diff, selection, &[], &[], masking, pace).await
    }

    /// With `pins` from other captures, and with those of [`Handover::private_values`] that are among `values`.
    pub async fn handover_with(
        &self,
        diff: Option<&Diff>,
        selection: &Selection,
        pins: &[(&Analysis, &Pin)],
        values: &[String],
        masking: &Masking,
        pace: &dyn Pace,
    ) -> Handover {
        let working = match self.working.first() {
            Some(working) => Some(side(working, pace).await),
            None => None,
        };
        let (mut briefing, mut other_pins) = (self.briefing(pace).await, Vec::new());
        for &(capture, pin) in pins {
            briefing.add(&capture.cluster, capture.secrets(pace).await);
            other_pins.push((side(capture, pace).await, pin));
        }
        let material = Material {
            main: side(self.main, pace).await,
            working,
            triage: self.main.triage(),
            diff,
            other_pins,
            values,
        };
        mustsee_share::compose(&material, selection, briefing, masking)
    }

    pub(crate) async fn excerpt(
        &self,
        excerpt: &Excerpt,
        masking: &Masking,
        pace: &dyn Pace,
    ) -> Result<Redacted, String> {
        let (excerpt, given_zone) = match excerpt {
            Excerpt::InZone { picture, zone } => (&**picture, Some(zone)),
            plain => (plain, None),
        };
        let mut briefing = self.briefing(pace).await;
        let redactor;
        let text = match excerpt {
            Excerpt::Table { rows, as_csv } => {
                redactor = briefing.redactor(masking);
                let table = match rows {
                    Rows::Given(table) => table.clone(),
                    Rows::Matching(filter) => self.main.table(filter)?.table,
                    Rows::Queried(query) => self.main.query(query)?.page.table,
                };
                table_text(table, *as_csv, &redactor)
            }
            Excerpt::Yaml { subject, is_working } | Excerpt::Manifest { subject, is_working } => {
                let analysis = if *is_working { self.working.first() } else { Some(&self.main) };
                let object = analysis.and_then(|analysis| analysis.cluster.find(subject));
                let object = object.ok_or("That object is not in this bundle.")?;
                briefing.quote_object(object);
                redactor = briefing.redactor(masking);
                let write = match excerpt {
                    Excerpt::Manifest { .. } => mustsee_compare::manifest,
                    _ => mustsee_explore::masked_yaml,
                };
                redactor.clean(&write(object)).to_string()
            }
            Excerpt::Signature { path, line } => {
                redactor = briefing.redactor(masking);
                let bundle = self.main.cluster.bundle();
                let line = bundle.find(path).and_then(|member| bundle.text(member).lines(*line, 1).pop());
                let message = Record::of(&line.ok_or("That line is not in this bundle.")?.text).message;
                mustsee_signatures::draft(&message, &redactor.clean(&message))
            }
            Excerpt::Picture { from, to, zone, lanes, unfolded, with_working } => {
                redactor = briefing.redactor(masking);
                let working = match self.working.first().filter(|_| *with_working) {
                    Some(working) => Some(Rc::new(working.chart(pace).await)),
                    None => None,
                };
                let range = Range::between(*from, *to);
                let sheet = Sheet::new(Rc::new(self.main.chart(pace).await), working, lanes, range, unfolded);
                let zone = given_zone.cloned().unwrap_or(Zone { first: *zone, changes: Vec::new() });
                let triage = self.main.triage();
                let title = format!(
                    "{}: {}",
                    triage.cluster.versions().unwrap_or("Timeline".into()),
                    triage.headline
                );
                Picture::whole(&sheet, range, &zone, &title, &redactor).svg()
            }
            Excerpt::InZone { .. } => return Err("A picture has one zone.".into()),
        };
        Ok(Redacted { text, redactions: redactor.redactions() })
    }

    /// Names stay, because a link finds its place by them.
    pub(crate) async fn link_settings(&self, settings: &[String], pace: &dyn Pace) -> Vec<String> {
        let redactor = self.briefing(pace).await.redactor(&Masking { keeps_names: true, words: Vec::new() });
        settings.iter().map(|setting| redactor.clean(setting).to_string()).collect()
    }

    /// A search for a host finds nothing once that is masked, so names are pointed out and not replaced.
    pub(crate) async fn check_typed(
        &self,
        texts: &[String],
        words: &[String],
        pace: &dyn Pace,
    ) -> (Vec<String>, Vec<String>) {
        let redactor =
            self.briefing(pace).await.redactor(&Masking { keeps_names: true, words: words.to_vec() });
        let texts: Vec<String> = texts.iter().map(|text| redactor.clean(text).to_string()).collect();
        let masking = self.briefing(pace).await.redactor(&Masking::default());
        texts.iter().for_each(|text| drop(masking.clean(text)));
        let Redactions { names, mut suspects, .. } = masking.redactions();
        suspects.extend(names.into_iter().map(|(_, name)| name));
        (texts, suspects)
    }

    async fn briefing(&self, pace: &dyn Pace) -> Briefing<'_> {
        let mut sides = Vec::new();
        for side in [&self.main].into_iter().chain(&self.working) {
            sides.push((&*side.cluster, side.secrets(pace).await));
        }
        Briefing::new(sides)
    }
}

async fn side<'a>(analysis: &'a Analysis, pace: &dyn Pace) -> Side<'a> {
    Side { cluster: &analysis.cluster, history: analysis.history(pace).await }
}

fn table_text(mut table: Table, as_csv: bool, redactor: &Redactor) -> String {
    for cell in table.columns.iter_mut().chain(table.rows.iter_mut().flat_map(|row| &mut row.cells)) {
        *cell = redactor.clean(cell).replace('\n', " ");
    }
    if as_csv { table.to_csv() } else { table.to_lines(true).join("\n") + "\n" }
}
