//! Holds the open bundles, and answers the page's requests about them.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use mustsee_api::{
    BundleId, Diff, Example, GetHandover, GetReadiness, Handover, Open, Overview, Progress, Query, Readiness,
    Request, Sides,
};
use mustsee_bundle::{Input, ProgressReporter};
use mustsee_cluster::{Kind, kinds};
use mustsee_explore as explore;
use mustsee_signatures::Catalogue;

use crate::analysis::Analysis;
use crate::differences::{Comparison, Signals};
use crate::graph_data::GraphData;
use crate::sharing::{Pinned, Sharing};
use crate::signatures::Signatures;
use crate::{attachments, differences};

#[derive(Default)]
pub struct Engine {
    open: RefCell<HashMap<BundleId, Rc<Analysis>>>,
    latest_comparison: RefCell<Option<Rc<Comparison>>>,
}

impl Engine {
    /// The answer as JSON, or the reason why there is none. Only the requests that open a bundle read `inputs`.
    pub async fn answer(
        &self,
        request: Request,
        inputs: Vec<Input>,
        reporter: &dyn ProgressReporter,
    ) -> Result<String, String> {
        match &request {
            Request::Open(query) => json(query, self.open(query, inputs, reporter).await?),
            Request::JoinCaptures(query) => json(query, self.join(&query.bundles)?),
            Request::GetFindingChanges(query) => {
                json(query, self.get(query.after)?.changes_since(&*self.get(query.before)?))
            }
            Request::Prepare(query) => {
                self.get(query.bundle)?.prepare(reporter).await;
                json(query, ())
            }
            Request::CheckSignatures(query) => json(query, Catalogue::parse(&query.text)?.entry_count()),
            Request::UseSignatures(query) => {
                let signatures = Signatures::merged(
                    query.texts.iter().map(|text| Catalogue::parse(text)).collect::<Result<_, _>>()?,
                );
                // The ranking of differences leans on the findings.
                self.latest_comparison.take();
                json(
                    query,
                    self.keep(query.bundle, self.get(query.bundle)?.with_signatures(signatures), reporter)
                        .await,
                )
            }
            Request::GetKnownErrors(query) => {
                json(query, self.get(query.bundle)?.known_errors(reporter).await.clone())
            }
            Request::Close(query) => {
                self.open.borrow_mut().remove(&query.bundle);
                self.latest_comparison.borrow_mut().take_if(|comparison| {
                    comparison.sides.main == query.bundle || comparison.sides.working.contains(&query.bundle)
                });
                json(query, ())
            }
            Request::GetObject(query) => json(query, self.get(query.bundle)?.object(&query.subject)),
            Request::GetAlert(query) => {
                let analysis = self.get(query.bundle)?;
                json(query, explore::alert(&analysis.cluster, analysis.signatures.catalogue(), &query.name)?)
            }
            Request::GetContents(query) => json(query, explore::contents(&self.get(query.bundle)?.cluster)),
            Request::GetFolder(query) => {
                json(query, explore::folder(&self.get(query.bundle)?.cluster, &query.path, &query.filter))
            }
            Request::GetBytes(query) => {
                json(query, explore::bytes(&self.get(query.bundle)?.cluster, &query.path, query.offset)?)
            }
            Request::GetTopics(query) => json(query, explore::topics(&self.get(query.bundle)?.cluster)),
            Request::GetCounts(query) => {
                let (analysis, mut counts) = (self.get(query.bundle)?, Vec::new());
                analysis.cluster.parse_all(kinds::POD, reporter).await;
                for topic in &query.topics {
                    reporter.report(Progress::default()).await;
                    counts.push(analysis.tables.counts(&analysis.cluster, topic));
                }
                json(query, counts)
            }
            Request::GetConfigFiles(query) => {
                let analysis = self.get(query.bundle)?;
                let config = analysis.cluster.get(kinds::MACHINE_CONFIG, "", &query.name);
                json(query, explore::config_files(config.ok_or("That object is not in this bundle.")?))
            }
            Request::GetJumps(query) => {
                json(query, explore::jumps(&self.get(query.bundle)?.cluster, &query.text))
            }
            Request::Search(query) => json(
                query,
                explore::Searcher::new(&self.get(query.bundle)?.cluster, &query.query)?.step(query.from),
            ),
            Request::GetRows(query) => {
                let analysis = self.get(query.bundle)?;
                let topic = &query.query.topic;
                if let Some(kind) =
                    kinds::by_resource(topic).or((topic == "node-usage").then_some(kinds::POD))
                {
                    analysis.cluster.parse_all(kind, reporter).await;
                }
                json(query, analysis.tables.rows(&analysis.cluster, &query.query, query.first, query.count)?)
            }
            Request::GetDetails(query) => {
                let analysis = self.get(query.bundle)?;
                if Kind::of(&query.subject) == kinds::NODE {
                    analysis.cluster.parse_all(kinds::POD, reporter).await;
                }
                json(query, analysis.details(&query.subject))
            }
            Request::GetRelated(query) => {
                let analysis = self.get(query.bundle)?;
                if [kinds::NODE, kinds::SERVICE].contains(&Kind::of(&query.subject)) {
                    analysis.cluster.parse_all(kinds::POD, reporter).await;
                }
                let object =
                    analysis.cluster.find(&query.subject).ok_or("That object is not in this bundle.")?;
                json(query, mustsee_wiring::picture(object))
            }
            Request::GetGlance(query) => {
                let analysis = self.get(query.bundle)?;
                analysis.cluster.parse_all(kinds::POD, reporter).await;
                json(query, explore::glance(&analysis.cluster))
            }
            Request::GetNodeErrors(query) => {
                json(query, self.get(query.bundle)?.node_errors(&query.node, reporter).await)
            }
            Request::GetWholeLine(query) => {
                json(query, explore::whole_line(&self.get(query.bundle)?.cluster, &query.source)?)
            }
            Request::LocateLine(query) => {
                let analysis = self.get(query.bundle)?;
                json(
                    query,
                    analysis.texts.locate(&analysis.cluster, &query.text, &query.source, reporter).await?,
                )
            }
            Request::GetLevels(query) => {
                let analysis = self.get(query.bundle)?;
                json(query, analysis.texts.histogram(&analysis.cluster, &query.text, reporter).await?)
            }
            Request::GetLines(query) => {
                let analysis = self.get(query.bundle)?;
                json(query, analysis.texts.lines(&analysis.cluster, query, reporter).await?)
            }
            Request::SeekLine(query) => {
                let analysis = self.get(query.bundle)?;
                json(query, analysis.texts.seek(&analysis.cluster, query, reporter).await?)
            }
            Request::GetPatterns(query) => {
                let analysis = self.get(query.bundle)?;
                json(query, analysis.texts.patterns(&analysis.cluster, &query.text, reporter).await?)
            }
            Request::GetChart(query) => json(query, self.get(query.bundle)?.chart(reporter).await),
            Request::GetFullChart(query) => {
                let analysis = self.get(query.bundle)?;
                analysis.complete_history(reporter).await;
                json(query, analysis.chart(reporter).await)
            }
            Request::GetIncidents(query) => {
                let analysis = self.get(query.bundle)?;
                let timeline = analysis.history(reporter).await.timeline();
                json(query, (timeline.incidents.clone(), timeline.more_incidents))
            }
            Request::GetApiLoad(query) => {
                json(query, self.get(query.bundle)?.api_load(query.with_audit, reporter).await)
            }
            Request::GetObjectChanges(query) => json(
                query,
                self.get(query.bundle)?.object_changes(&query.subject, query.with_audit, reporter).await,
            ),
            Request::GetInterval(query) => {
                let interval =
                    self.get(query.bundle)?.history(reporter).await.interval(&query.lane, query.index);
                json(query, interval.ok_or("This bundle has no such bar.")?)
            }
            Request::GetChanges(query) => {
                let analysis = self.get(query.bundle)?;
                json(query, analysis.history(reporter).await.changes(query, &analysis.triage().findings))
            }
            Request::GetConfigChanges(query) => json(
                query,
                self.get(query.bundle)?.config_changes(query.since, query.with_audit, reporter).await,
            ),
            Request::GetOperatorsAt(query) => {
                json(query, self.get(query.bundle)?.history(reporter).await.operators_at(query.at))
            }
            Request::GetRanking(query) => {
                let comparison = self.comparison(&query.sides);
                let ranking = self.ranking(&comparison, reporter).await?;
                json(query, differences::page(ranking, query.area, &query.filter, query.limit))
            }
            Request::GetSignals(query) => {
                json(query, self.signals(&self.comparison(&query.sides), reporter).await?)
            }
            Request::GetHandover(query) => json(query, self.handover(query, reporter).await?),
            Request::CheckTyped(query) => json(
                query,
                sharing(&self.sides(&query.sides)?).check_typed(&query.texts, &query.words, reporter).await,
            ),
            Request::GetExcerpt(query) => json(
                query,
                sharing(&self.sides(&query.sides)?).excerpt(&query.excerpt, &query.masking, reporter).await?,
            ),
            Request::GetLinkSettings(query) => json(
                query,
                sharing(&self.sides(&query.sides)?).link_settings(&query.settings, reporter).await,
            ),
            Request::GetFingerprint(query) => {
                let cluster = &self.get(query.bundle)?.cluster;
                json(query, (mustsee_share::fingerprint(cluster), mustsee_share::secret(cluster)))
            }
            Request::GetReadiness(query) => {
                self.get(query.bundle)?.cluster.parse_all(kinds::POD, reporter).await;
                json(query, self.readiness(query)?)
            }
            Request::GetChecklist(query) => {
                let (analysis, readiness) =
                    (self.get(query.readiness.bundle)?, self.readiness(&query.readiness)?);
                json(query, analysis.checklist(&readiness, &query.masking, reporter).await)
            }
            Request::GetUpdateRisks(query) => {
                json(query, self.get(query.bundle)?.update_risks(self.graph(&query.graphs)?.as_ref()))
            }
            Request::IsGraphData(query) => json(query, GraphData::open(inputs, reporter).await.is_ok()),
            Request::GetHealthCheck(query) => {
                let analysis = self.get(query.bundle)?;
                analysis.cluster.parse_all(kinds::POD, reporter).await;
                json(query, analysis.health_check())
            }
            Request::GetHealthHandover(query) => {
                json(query, self.get(query.bundle)?.health_handover(&query.masking, reporter).await)
            }
            Request::ReadSnapshot(query) => json(query, mustsee_share::read_snapshot(&query.snapshot)?),
            Request::GetPair(query) => {
                let (left, right) = (self.get(query.left.0)?, self.get(query.right.0)?);
                json(
                    query,
                    mustsee_compare::pair((&left.cluster, &query.left.1), (&right.cluster, &query.right.1)),
                )
            }
        }
    }

    async fn open(
        &self,
        query: &Open,
        inputs: Vec<Input>,
        reporter: &dyn ProgressReporter,
    ) -> Result<Overview, String> {
        let stage = |stage: &str, done| reporter.report(Progress::counting(stage, done, 1));
        stage("Unpacking", 0).await;
        let example = query.example.map(|example| match example {
            Example::Broken => mustsee_example::broken().files(),
            Example::Working => mustsee_example::working().files(),
            Example::Paste => [("pasted.txt".to_owned(), mustsee_example::PASTE.to_owned())].into(),
            Example::Readiness => mustsee_example::before_update().files(),
            Example::Incident => mustsee_example::after_incident().files(),
        });
        let files = example.into_iter().flatten().map(attachments::input_of);
        let analysis = Analysis::open(
            files.chain(attachments::arranged(inputs, query.attachments)).collect(),
            query.cluster,
            reporter,
        )
        .await?;
        stage("Diagnosing", 1).await;
        Ok(self.keep(query.bundle, analysis, reporter).await)
    }

    async fn keep(&self, id: BundleId, analysis: Analysis, reporter: &dyn ProgressReporter) -> Overview {
        analysis.diagnose(reporter).await;
        let overview = analysis.overview();
        self.open.borrow_mut().insert(id, Rc::new(analysis));
        overview
    }

    fn readiness(&self, query: &GetReadiness) -> Result<Readiness, String> {
        self.get(query.bundle)?.readiness(&query.to, self.graph(&query.graphs)?.as_ref())
    }

    fn graph(&self, ids: &[BundleId]) -> Result<Option<GraphData>, String> {
        let sources = ids
            .iter()
            .map(|&id| Ok(self.get(id)?.own_graph().cloned()))
            .collect::<Result<Vec<_>, String>>()?;
        Ok(GraphData::merged(sources.into_iter().flatten().collect()))
    }

    fn join(&self, bundles: &[BundleId]) -> Result<(), String> {
        for &id in bundles {
            let others = bundles
                .iter()
                .filter(|other| **other != id)
                .map(|&other| Ok(self.get(other)?.cluster.clone()));
            let joined = self.get(id)?.with_captures(others.collect::<Result<_, String>>()?);
            self.open.borrow_mut().insert(id, Rc::new(joined));
        }
        Ok(())
    }

    async fn handover(
        &self,
        query: &GetHandover,
        reporter: &dyn ProgressReporter,
    ) -> Result<Handover, String> {
        let GetHandover { sides, selection, masking } = query;
        let diff = if sides.working.is_empty() { None } else { Some(self.diff(sides, reporter).await?) };
        // A difference is pinned between two bundles, whichever are being compared now.
        let current = sides.working.first().map(|working| (sides.main, *working));
        let pairs =
            selection.pins.iter().filter_map(|pin| Some((pin.bundle.unwrap_or(sides.main), pin.against?)));
        let mut other_diffs = Vec::new();
        for pair in pairs.filter(|pair| Some(*pair) != current).collect::<BTreeSet<_>>() {
            other_diffs.push((pair, self.get(pair.0)?.ranking(&[&*self.get(pair.1)?], reporter).await));
        }
        let ids = selection
            .pins
            .iter()
            .flat_map(|pin| pin.bundle.into_iter().chain(pin.against))
            .chain([sides.main])
            .collect::<BTreeSet<_>>();
        let pinned = ids.into_iter().map(|id| Ok((id, self.get(id)?))).collect::<Result<Vec<_>, String>>()?;
        let pinned: Vec<_> = pinned.iter().map(|(id, analysis)| (*id, &**analysis)).collect();
        Ok(sharing(&self.sides(sides)?)
            .handover(
                diff.as_ref(),
                selection,
                Pinned { bundles: &pinned, diffs: &other_diffs },
                masking,
                reporter,
            )
            .await)
    }

    fn comparison(&self, sides: &Sides) -> Rc<Comparison> {
        let known = self.latest_comparison.take().filter(|known| known.sides == *sides);
        let comparison = known.unwrap_or_else(|| Rc::new(Comparison::of(sides)));
        self.latest_comparison.replace(Some(comparison.clone()));
        comparison
    }

    async fn ranking<'c>(
        &self,
        comparison: &'c Comparison,
        reporter: &dyn ProgressReporter,
    ) -> Result<&'c Diff, String> {
        let open = self.sides(&comparison.sides)?;
        let Sharing { main, working } = sharing(&open);
        Ok(comparison.ranking.get_or_init(main.ranking(&working, reporter)).await)
    }

    async fn signals(
        &self,
        comparison: &Comparison,
        reporter: &dyn ProgressReporter,
    ) -> Result<Signals, String> {
        let open = self.sides(&comparison.sides)?;
        let Sharing { main, working } = sharing(&open);
        Ok(comparison.signals.get_or_init(main.signals(&working, reporter)).await.clone())
    }

    async fn diff(&self, sides: &Sides, reporter: &dyn ProgressReporter) -> Result<Diff, String> {
        let comparison = self.comparison(sides);
        let ranking = self.ranking(&comparison, reporter).await?.clone();
        Ok(differences::with_signals(ranking, self.signals(&comparison, reporter).await?))
    }

    /// The main one first.
    fn sides(&self, sides: &Sides) -> Result<Vec<Rc<Analysis>>, String> {
        [&sides.main].into_iter().chain(&sides.working).map(|&id| self.get(id)).collect()
    }

    fn get(&self, id: BundleId) -> Result<Rc<Analysis>, String> {
        self.open.borrow().get(&id).cloned().ok_or_else(|| "That bundle is no longer open.".to_owned())
    }
}

fn sharing(open: &[Rc<Analysis>]) -> Sharing<'_> {
    Sharing { main: &open[0], working: open[1..].iter().map(Rc::as_ref).collect() }
}

/// Takes the query only to hold the answer to its type.
fn json<Q: Query>(_: &Q, answer: Q::Answer) -> Result<String, String> {
    serde_json::to_string(&answer).map_err(|error| error.to_string())
}
