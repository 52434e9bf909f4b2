//! One open bundle, and what has been worked out about it.

use std::cell::OnceCell;
use std::rc::Rc;

use async_once_cell::OnceCell as AsyncCell;
use mustsee_api::{
    ApiLoad, Chart, ConfigChanges, Diff, FindingChange, LogScan, ObjectChanges, Overview, Progress, Span,
    Subject, TableQuery, Timeline, Triage, count_of,
};
use mustsee_bundle::{Input, PLAIN_TEXT, ProgressReporter, SilentReporter};
use mustsee_cluster::{Cluster, kinds};
use mustsee_explore::{Tables, Texts, unhealthy_first};
use mustsee_history::{Audit, History, LogCounts};
use mustsee_redact::Secrets;

use crate::differences::{Signals, with_signals};
use crate::graph_data::GraphData;
use crate::signatures::Signatures;

const EXPECTED: &str = "Expected a must-gather (the folder that `oc adm must-gather` wrote, or any archive \
                        of it), an Insights archive, or files from `oc get -o yaml` or `-o json`.";

pub struct Analysis {
    pub(crate) cluster: Rc<Cluster>,
    pub(crate) signatures: Signatures,
    /// Further captures of its cluster, whose history its timeline holds too.
    captures: Vec<Rc<Cluster>>,
    pub(crate) tables: Tables,
    pub(crate) texts: Texts,
    pub(crate) graph: OnceCell<Option<GraphData>>,
    triage: OnceCell<Triage>,
    log_scan: AsyncCell<(LogScan, LogCounts)>,
    audit: Rc<AsyncCell<Option<Audit>>>,
    full_history: AsyncCell<History>,
    history: AsyncCell<History>,
    secrets: AsyncCell<Secrets>,
}

impl Analysis {
    /// Fails, saying what the input is instead, only when it holds neither objects nor text.
    /// `chosen` picks one of several clusters, and counts from 0.
    pub async fn open(
        inputs: Vec<Input>,
        chosen: usize,
        reporter: &dyn ProgressReporter,
    ) -> Result<Analysis, String> {
        let name = match &inputs[..] {
            [only] => only.path.clone(),
            _ => "The input".to_owned(),
        };
        let cluster = Cluster::open_one(inputs, chosen, reporter).await;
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
        signatures.catalogue().apply_layouts(&cluster);
        Analysis {
            cluster,
            tables: Tables::with(signatures.shared()),
            signatures,
            captures: Vec::new(),
            log_scan: AsyncCell::new(),
            audit: Rc::default(),
            full_history: AsyncCell::new(),
            texts: Texts::default(),
            graph: OnceCell::new(),
            triage: OnceCell::new(),
            history: AsyncCell::new(),
            secrets: AsyncCell::new(),
        }
    }

    pub fn triage(&self) -> &Triage {
        pollster::block_on(self.diagnose(&SilentReporter))
    }

    pub(crate) async fn diagnose(&self, reporter: &dyn ProgressReporter) -> &Triage {
        if let Some(triage) = self.triage.get() {
            return triage;
        }
        let triage = mustsee_diagnosis::diagnose(&self.cluster, self.signatures.catalogue(), reporter).await;
        self.triage.get_or_init(|| triage)
    }

    /// Reads every log, so it follows the verdict.
    pub async fn known_errors(&self, reporter: &dyn ProgressReporter) -> &LogScan {
        &self.log_scan(reporter).await.0
    }

    async fn log_scan(&self, reporter: &dyn ProgressReporter) -> &(LogScan, LogCounts) {
        self.log_scan
            .get_or_init(mustsee_diagnosis::scan_logs(&self.cluster, self.signatures.catalogue(), reporter))
            .await
    }

    /// Unless it `must_read` them, the audit logs count only if they were read before.
    async fn audit(&self, must_read: bool, reporter: &dyn ProgressReporter) -> Option<&Audit> {
        match must_read {
            true => self.audit.get_or_init(Audit::read(&self.cluster, reporter)).await.as_ref(),
            false => self.audit.get()?.as_ref(),
        }
    }

    /// Who loads the API. `with_audit` reads the audit logs, which can take minutes.
    pub async fn api_load(&self, with_audit: bool, reporter: &dyn ProgressReporter) -> ApiLoad {
        mustsee_history::api_load(&self.cluster, self.audit(with_audit, reporter).await)
    }

    /// The configuration that changed since so long before the capture; by default, in the hour before the onset.
    pub async fn config_changes(
        &self,
        since: Option<Span>,
        with_audit: bool,
        reporter: &dyn ProgressReporter,
    ) -> ConfigChanges {
        let audit = self.audit(with_audit, reporter).await;
        mustsee_history::config_changes(&self.cluster, &self.triage().findings, since, audit, reporter).await
    }

    /// Who changed or deleted an object, which need not exist.
    pub async fn object_changes(
        &self,
        subject: &Subject,
        with_audit: bool,
        reporter: &dyn ProgressReporter,
    ) -> ObjectChanges {
        mustsee_history::object_changes(&self.cluster, subject, self.audit(with_audit, reporter).await)
    }

    /// From here on, the history has the tracks that take reading every log and audit log.
    pub(crate) async fn complete_history(&self, reporter: &dyn ProgressReporter) {
        let complete = async {
            let (history, (_, counts)) = (self.history(reporter).await, self.log_scan(reporter).await);
            history.with(&self.cluster, Some(counts), self.audit(true, reporter).await)
        };
        self.full_history.get_or_init(complete).await;
    }

    pub(crate) async fn node_errors(&self, node: &str, reporter: &dyn ProgressReporter) -> LogScan {
        mustsee_diagnosis::known_errors_of_node(&self.cluster, self.signatures.catalogue(), node, reporter)
            .await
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

    pub async fn timeline(&self, reporter: &dyn ProgressReporter) -> Timeline {
        let history = self.history(reporter).await;
        match self
            .audit(self.full_history.get().is_none() && !history.timeline().incidents.is_empty(), reporter)
            .await
        {
            Some(audit) if self.full_history.get().is_none() => {
                history.with(&self.cluster, None, Some(audit)).timeline().clone()
            }
            _ => history.timeline().clone(),
        }
    }

    /// Compares with the first of `working`. A value that another of them has is expected.
    pub async fn diff(&self, working: &[&Analysis], reporter: &dyn ProgressReporter) -> Diff {
        with_signals(self.ranking(working, reporter).await, self.signals(working, reporter).await)
    }

    pub(crate) async fn signals(&self, working: &[&Analysis], reporter: &dyn ProgressReporter) -> Signals {
        let clusters: Vec<_> = working.iter().map(|analysis| &*analysis.cluster).collect();
        mustsee_compare::only_on_broken_side(&clusters, &self.cluster, reporter).await
    }

    /// A diff without its signals, which take reading every log of both sides.
    pub(crate) async fn ranking(&self, working: &[&Analysis], reporter: &dyn ProgressReporter) -> Diff {
        let clusters: Vec<_> = working.iter().map(|analysis| &*analysis.cluster).collect();
        let diff = mustsee_compare::diff(&clusters, &self.cluster, &self.triage().findings, reporter).await;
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

    pub(crate) async fn prepare(&self, reporter: &dyn ProgressReporter) {
        self.history(reporter).await;
        for topic in ["pods", "events"] {
            reporter.report(Progress::default()).await;
            // An input may lack either.
            let _ = self.tables.page(
                &self.cluster,
                &TableQuery { topic: topic.into(), ..TableQuery::default() },
                0,
                0,
            );
        }
        self.secrets(reporter).await;
    }

    pub(crate) async fn chart(&self, reporter: &dyn ProgressReporter) -> Chart {
        self.history(reporter).await.chart(&self.triage().findings)
    }

    pub(crate) async fn secrets(&self, reporter: &dyn ProgressReporter) -> &Secrets {
        self.secrets.get_or_init(Secrets::of(&self.cluster, reporter)).await
    }

    /// Built on first use: it reads logs, which the verdict must not wait for.
    pub(crate) async fn history(&self, reporter: &dyn ProgressReporter) -> &History {
        if let Some(history) = self.full_history.get() {
            return history;
        }
        let others: Vec<&Cluster> = self.captures.iter().map(Rc::as_ref).collect();
        self.history.get_or_init(History::rebuild(&self.cluster, &others, reporter)).await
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
