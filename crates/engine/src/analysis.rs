//! One open bundle, and what has been worked out about it.

use std::cell::OnceCell;
use std::rc::Rc;

use async_once_cell::OnceCell as AsyncCell;
use mustsee_api::{
    ApiLoad, Chart, Diff, FindingChange, KnownError, ObjectChanges, Overview, Progress, Subject, TableFilter,
    TableQuery, Timeline, Triage, count_of,
};
use mustsee_bundle::{Input, PLAIN_TEXT, Pace, Unpaced};
use mustsee_cluster::{Cluster, kinds};
use mustsee_explore::{Tables, Texts, unhealthy_first};
use mustsee_history::{Audit, History, LogCounts};
use mustsee_redact::Secrets;

use crate::differences::{Signals, with_signals};
use crate::readiness::GraphData;
use crate::signatures::Signatures;

const EXPECTED: &str = "Expected a must-gather (the folder that `oc adm must-gather` wrote, or any archive \
                        of it), an Insights archive, or files from `oc get -o yaml` or `-o json`.";

pub struct Analysis {
    pub(crate) cluster: Rc<Cluster>,
    signatures: Signatures,
    /// Further captures of its cluster, whose history its timeline holds too.
    captures: Vec<Rc<Cluster>>,
    pub(crate) tables: Tables,
    pub(crate) texts: Texts,
    pub(crate) graph: OnceCell<Option<GraphData>>,
    triage: OnceCell<Triage>,
    log_scan: AsyncCell<(Vec<KnownError>, LogCounts)>,
    audit: Rc<AsyncCell<Option<Audit>>>,
    full_history: AsyncCell<History>,
    history: AsyncCell<History>,
    secrets: AsyncCell<Secrets>,
}

impl Analysis {
    /// Fails, saying what the input is instead, only when it holds neither objects nor text.
    /// `chosen` picks one of several clusters, and counts from 0.
    pub async fn open(inputs: Vec<Input>, chosen: usize, pace: &dyn Pace) -> Result<Analysis, String> {
        let name = match &inputs[..] {
            [only] => only.path.clone(),
            _ => "The input".to_owned(),
        };
        let cluster = Cluster::open_one(inputs, chosen, pace).await;
        let is_text = |member| cluster.bundle().describe(member) == PLAIN_TEXT;
        if cluster.objects().len() == 0 && !cluster.bundle().members().iter().any(is_text) {
            Err(refusal(&name, &cluster))
        } else {
            Ok(Analysis::of(cluster))
        }
    }

    pub fn of(cluster: Cluster) -> Analysis {
        Analysis::with(Rc::new(cluster), Signatures::default())
    }

    /// The same bundle, to be diagnosed with a user's own signatures too. It is not read again.
    pub fn with_signatures(&self, signatures: Signatures) -> Analysis {
        Analysis {
            captures: self.captures.clone(),
            audit: self.audit.clone(),
            ..Analysis::with(self.cluster.clone(), signatures)
        }
    }

    pub(crate) fn with_captures(&self, captures: Vec<Rc<Cluster>>) -> Analysis {
        Analysis { captures, triage: self.triage.clone(), ..self.with_signatures(self.signatures.clone()) }
    }

    fn with(cluster: Rc<Cluster>, signatures: Signatures) -> Analysis {
        Analysis {
            cluster,
            signatures,
            captures: Vec::new(),
            log_scan: AsyncCell::new(),
            audit: Rc::default(),
            full_history: AsyncCell::new(),
            tables: Tables::default(),
            texts: Texts::default(),
            graph: OnceCell::new(),
            triage: OnceCell::new(),
            history: AsyncCell::new(),
            secrets: AsyncCell::new(),
        }
    }

    pub fn triage(&self) -> &Triage {
        pollster::block_on(self.diagnose(&Unpaced))
    }

    pub(crate) async fn diagnose(&self, pace: &dyn Pace) -> &Triage {
        if let Some(triage) = self.triage.get() {
            return triage;
        }
        let triage = mustsee_diagnosis::diagnose(&self.cluster, self.signatures.catalogue(), pace).await;
        self.triage.get_or_init(|| triage)
    }

    /// Reads every log, so it follows the verdict.
    pub async fn known_errors(&self, pace: &dyn Pace) -> &[KnownError] {
        &self.log_scan(pace).await.0
    }

    async fn log_scan(&self, pace: &dyn Pace) -> &(Vec<KnownError>, LogCounts) {
        self.log_scan
            .get_or_init(mustsee_diagnosis::scan_logs(&self.cluster, self.signatures.catalogue(), pace))
            .await
    }

    /// Unless it `must_read` them, the audit logs count only if they were read before.
    async fn audit(&self, must_read: bool, pace: &dyn Pace) -> Option<&Audit> {
        match must_read {
            true => self.audit.get_or_init(Audit::read(&self.cluster, pace)).await.as_ref(),
            false => self.audit.get()?.as_ref(),
        }
    }

    /// Who loads the API. `with_audit` reads the audit logs, which can take minutes.
    pub async fn api_load(&self, with_audit: bool, pace: &dyn Pace) -> ApiLoad {
        mustsee_history::api_load(&self.cluster, self.audit(with_audit, pace).await)
    }

    /// Who changed or deleted an object, which need not exist.
    pub async fn object_changes(
        &self,
        subject: &Subject,
        with_audit: bool,
        pace: &dyn Pace,
    ) -> ObjectChanges {
        mustsee_history::object_changes(&self.cluster, subject, self.audit(with_audit, pace).await)
    }

    /// From here on, the history has the tracks that take reading every log and audit log.
    pub(crate) async fn complete_history(&self, pace: &dyn Pace) {
        let complete = async {
            let (history, (_, counts)) = (self.history(pace).await, self.log_scan(pace).await);
            history.with(&self.cluster, Some(counts), self.audit(true, pace).await)
        };
        self.full_history.get_or_init(complete).await;
    }

    pub(crate) async fn node_errors(&self, node: &str, pace: &dyn Pace) -> Vec<KnownError> {
        mustsee_diagnosis::known_errors_of_node(&self.cluster, self.signatures.catalogue(), node, pace).await
    }

    pub fn overview(&self) -> Overview {
        let cluster = &self.cluster;
        Overview {
            audit_logs: cluster.audit_logs().count(),
            graph: self.own_graph().map(|graph| graph.0.summary()),
            triage: self.triage().clone(),
            layout: cluster.layout().name().to_owned(),
            is_false_start: cluster.foreign().is_some() || cluster.bundle().is_cut_short(),
            clusters: self.clusters(),
            chosen_cluster: cluster.scope().chosen,
            root: cluster.root().to_owned(),
            files: cluster.bundle().members().len(),
            objects: cluster.objects().len(),
            operators: unhealthy_first(cluster, kinds::CLUSTER_OPERATOR),
            pools: unhealthy_first(cluster, kinds::POOL),
            nodes: unhealthy_first(cluster, kinds::NODE),
        }
    }

    /// The folder that holds all its objects.
    pub fn root(&self) -> &str {
        self.cluster.root()
    }

    /// The input's clusters, when it holds several.
    pub fn clusters(&self) -> Vec<String> {
        self.cluster.scope().gathers.iter().map(|gather| gather.label()).collect()
    }

    pub async fn timeline(&self, pace: &dyn Pace) -> Timeline {
        let history = self.history(pace).await;
        match self
            .audit(self.full_history.get().is_none() && !history.timeline().incidents.is_empty(), pace)
            .await
        {
            Some(audit) if self.full_history.get().is_none() => {
                history.with(&self.cluster, None, Some(audit)).timeline().clone()
            }
            _ => history.timeline().clone(),
        }
    }

    /// Compares with the first of `working`. A value that another of them has is expected.
    pub async fn diff(&self, working: &[&Analysis], pace: &dyn Pace) -> Diff {
        with_signals(self.ranking(working, pace).await, self.signals(working, pace).await)
    }

    pub(crate) async fn signals(&self, working: &[&Analysis], pace: &dyn Pace) -> Signals {
        let working = working.first().copied().unwrap_or(self);
        mustsee_compare::only_on_broken_side(&working.cluster, &self.cluster, pace).await
    }

    /// A diff without its signals, which take reading every log of both sides.
    pub(crate) async fn ranking(&self, working: &[&Analysis], pace: &dyn Pace) -> Diff {
        let clusters: Vec<_> = working.iter().map(|analysis| &*analysis.cluster).collect();
        let diff = mustsee_compare::diff(&clusters, &self.cluster, &self.triage().findings, pace).await;
        // In the wrong order, a fault that arose would read as fixed.
        let before = working
            .first()
            .filter(|before| diff.is_same_cluster && before.cluster.now() <= self.cluster.now());
        Diff { findings: before.map(|before| self.changes_since(before)).unwrap_or_default(), ..diff }
    }

    /// Which findings are fixed, new or still there, since an earlier capture of the same cluster.
    pub fn changes_since(&self, before: &Analysis) -> Vec<FindingChange> {
        mustsee_compare::finding_changes(before.triage(), self.triage(), &self.cluster)
    }

    pub(crate) async fn prepare(&self, pace: &dyn Pace) {
        self.history(pace).await;
        for topic in ["pods", "events"] {
            pace.tick(Progress::default()).await;
            // An input may lack either.
            let _ = self.tables.page(
                &self.cluster,
                &TableQuery {
                    filter: TableFilter { topic: topic.into(), ..TableFilter::default() },
                    ..TableQuery::default()
                },
                0,
                0,
            );
        }
        self.secrets(pace).await;
    }

    pub(crate) async fn chart(&self, pace: &dyn Pace) -> Chart {
        self.history(pace).await.chart(&self.triage().findings)
    }

    pub(crate) async fn secrets(&self, pace: &dyn Pace) -> &Secrets {
        self.secrets.get_or_init(Secrets::of(&self.cluster, pace)).await
    }

    /// Built on first use: it reads logs, which the verdict must not wait for.
    pub(crate) async fn history(&self, pace: &dyn Pace) -> &History {
        if let Some(history) = self.full_history.get() {
            return history;
        }
        let others: Vec<&Cluster> = self.captures.iter().map(Rc::as_ref).collect();
        self.history.get_or_init(History::rebuild(&self.cluster, &others, pace)).await
    }
}

fn refusal(name: &str, cluster: &Cluster) -> String {
    let bundle = cluster.bundle();
    let what = match bundle.members() {
        [only] if only.path == name => {
            format!("{name} is {}, with no Kubernetes objects in it.", bundle.describe(only))
        }
        [] => format!("{name} holds no files."),
        members => format!(
            "{name} holds {}, such as {}, but no Kubernetes objects.",
            count_of(members.len(), "file"),
            members[0].path
        ),
    };
    let damage = cluster
        .unreadable()
        .iter()
        .find(|part| !what.contains(part.reason.trim_start_matches("it is ")))
        .map(|part| format!(" {} could not be read: {}.", part.path, part.reason));
    format!("{what}{} {EXPECTED}", damage.unwrap_or_default())
}
