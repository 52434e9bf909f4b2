//! What is stuck, and why.

use crate::*;

words! {
    Phase {
        Installing = "installing",
        /// An update was requested, and nothing of it applied.
        UpdateRefused = "update-refused",
        Updating = "updating",
        /// The control plane is done, and a pool is behind.
        WorkersUpdating = "workers-updating",
        Settled = "settled",
        Unknown = "unknown",
    }

    /// What a command is for.
    Step { Confirm = "confirm", Fix = "fix", Verify = "verify" }

    OperatorState { Updated = "updated", Updating = "updating", Waiting = "waiting" }
}

data! {
    pub struct Triage {
        pub schema: u32,
        pub cluster: Identity,
        pub verdict: Verdict,
        /// The verdict in a sentence, which names the first cause when there is one.
        pub headline: String,
        /// Where the cluster stands: its phase, and what holds it.
        pub situation: String,
        pub update: Option<UpdateStatus>,
        pub offers: Vec<UpdateOffer>,
        pub findings: Vec<Finding>,
        /// The rules that had what they need, and found nothing.
        pub clean: Vec<String>,
        /// What each of those looks for.
        pub clean_titles: Vec<String>,
        pub not_checked: Vec<NotChecked>,
        pub unreadable: Vec<Unreadable>,
        /// What a rule found, and a deeper finding accounts for.
        pub suppressed: Vec<Suppressed>,
        /// What each part of pasted or attached text was understood to be.
        pub text_blocks: Vec<TextBlock>,
    }

    pub struct Suppressed {
        pub rule: String,
        pub title: String,
        pub subject: Subject,
        /// The `key` of the finding that accounts for it.
        pub by: String,
    }

    pub struct LogScan {
        pub schema: u32,
        /// How many logs were read. Without any, an empty list says nothing about the cluster.
        pub logs: usize,
        pub known_errors: Vec<KnownError>,
    }

    /// A signature that matches somewhere in the logs, whether or not anything is failing for it.
    pub struct KnownError {
        pub id: String,
        pub title: String,
        pub meaning: String,
        pub remedy: String,
        /// It names something to fix, and not only a component that failed.
        pub is_cause: bool,
        /// Healthy clusters print it too, in passing.
        pub is_transient: bool,
        /// It comes from the user's own signatures.
        pub is_own: bool,
        pub count: usize,
        /// The first few logs that have it.
        pub logs: Vec<String>,
        pub has_more_logs: bool,
        pub first_at: Option<Time>,
        pub last_at: Option<Time>,
        pub latest: Source,
    }

    pub struct Command {
        /// With the real names, ready to run.
        pub run: String,
        pub purpose: String,
        pub changes_cluster: bool,
        pub step: Step,
        /// What a command that changes the cluster may cost.
        pub risk: Option<String>,
        /// How to undo it, or that it cannot be undone.
        pub undo: Option<String>,
    }

    pub struct Identity {
        pub id: Option<String>,
        /// The last version that completed.
        pub version: Option<String>,
        /// The version being applied.
        pub target: Option<String>,
        pub platform: Option<String>,
        pub topology: Option<String>,
        pub network_type: Option<String>,
        pub captured_at: Option<Time>,
        /// The bundle states no time; `captured_at` is the latest one in its objects.
        pub captured_at_is_estimated: bool,
        pub phase: Phase,
    }

    pub struct Finding {
        pub rule: String,
        /// The same for the same fault in another capture of the cluster, and in later releases.
        pub key: String,
        pub title: String,
        /// Why the evidence means what the title says.
        pub detail: String,
        pub remedy: String,
        /// What following the remedy can cost.
        pub remedy_risk: Option<String>,
        pub commands: Vec<Command>,
        /// Addresses of pages about it, such as an alert's runbook.
        pub references: Vec<String>,
        /// The command that collects the proof that the input lacks.
        pub collect: Option<String>,
        pub subject: Subject,
        pub role: Role,
        pub confidence: Confidence,
        pub is_false_lead: bool,
        /// For a symptom, the subject of the cause that accounts for it.
        pub follows_from: Option<Subject>,
        pub since: Option<Time>,
        /// From the visible symptom down to the subject.
        pub chain: Vec<ChainLink>,
        /// For a cause: what failed first, then what was changed just before that.
        pub onset: Vec<ChainLink>,
        pub explains: Vec<Subject>,
        pub evidence: Vec<Source>,
    }

    pub struct ChainLink {
        pub subject: Subject,
        pub text: String,
        pub source: Option<Source>,
    }

    pub struct NotChecked {
        pub rule: String,
        /// What it looks for.
        pub title: String,
        pub reason: String,
    }

    /// What `oc adm upgrade status` reports, in its words.
    pub struct UpdateStatus {
        pub assessment: String,
        pub operators: OperatorCounts,
        pub pools: Vec<PoolStatus>,
        /// The master pool, which `pools` leaves out.
        pub control_plane: Option<PoolStatus>,
        pub started_at: Option<Time>,
        pub elapsed: Option<Span>,
        pub estimated_remaining: Option<Span>,
        pub levels: Vec<RunLevel>,
    }

    #[derive(Default)]
    pub struct OperatorCounts {
        pub updated: usize,
        pub updating: usize,
        pub waiting: usize,
    }

    pub struct RunLevel {
        pub level: u8,
        pub operators: Vec<OperatorProgress>,
    }

    pub struct OperatorProgress {
        pub subject: Subject,
        pub state: OperatorState,
        pub health: Health,
        /// The update waits for it now.
        pub holds_update: bool,
    }

    pub struct PoolStatus {
        pub name: String,
        pub assessment: String,
        pub updated: usize,
        pub total: usize,
        pub nodes: Table,
    }

    /// An update that ClusterVersion records as available.
    pub struct UpdateOffer {
        pub version: String,
        pub is_recommended: bool,
        /// The declared risks of a conditional update.
        pub risks: Vec<String>,
        pub source: Source,
    }
}

impl Command {
    /// A command that only reads.
    pub fn reading(step: Step, purpose: &str, run: String) -> Command {
        Command { run, purpose: purpose.to_owned(), changes_cluster: false, step, risk: None, undo: None }
    }

    pub fn changing(purpose: &str, fix: crate::Fix) -> Command {
        Command {
            changes_cluster: true,
            risk: Some(fix.risk),
            undo: Some(fix.undo),
            ..Command::reading(Step::Fix, purpose, fix.run)
        }
    }

    /// The risk and the way back, as sentences to show beside it.
    pub fn caution(&self) -> Option<String> {
        let undo = self.undo.as_ref().map(|undo| format!(" Undo: {undo}")).unwrap_or_default();
        Some(format!("Risk: {}{undo}", self.risk.as_ref()?))
    }

    /// Its purpose for a text that has no other place for the caution.
    pub fn purpose_with_caution(&self) -> String {
        match self.caution() {
            Some(caution) => format!("{} (changes the cluster. {caution})", self.purpose),
            None if self.changes_cluster => format!("{} (changes the cluster)", self.purpose),
            None => self.purpose.clone(),
        }
    }
}

impl KnownError {
    pub fn log_names(&self) -> String {
        self.logs.join(", ") + if self.has_more_logs { " and others" } else { "" }
    }
}

impl Finding {
    /// The rule of the note that lists what is failing, and may yet pass.
    pub const WAITING: &str = "waiting";
}

impl Finding {
    /// The first cause that is about `subject`, or accounts for it.
    pub fn cause_of<'f>(findings: &'f [Finding], subject: &Subject) -> Option<&'f Finding> {
        let mut causes = findings.iter().take_while(|finding| finding.role == Role::Cause);
        causes.find(|cause| cause.subject == *subject || cause.explains.contains(subject))
    }
}

impl Identity {
    /// `4.17.3`, or `4.17.3 → 4.18.0` during an update.
    pub fn versions(&self) -> Option<String> {
        match (&self.version, &self.target) {
            (Some(version), Some(target)) if version == target => Some(format!("returning to {target}")),
            (Some(version), Some(target)) => Some(format!("{version} → {target}")),
            (None, Some(target)) if self.phase == Phase::Installing => Some(format!("installing {target}")),
            (None, Some(target)) => Some(format!("unknown → {target}")),
            (version, None) => version.clone(),
        }
    }

    /// Labelled facts for a header. What the input does not show reads `unknown`.
    pub fn facts(&self) -> [(&'static str, String); 6] {
        let qualifier = if self.captured_at_is_estimated { " or later" } else { "" };
        let facts = [
            ("Cluster ID", self.id.clone()),
            ("Version", self.versions()),
            ("Platform", self.platform.clone()),
            ("Topology", self.topology.clone()),
            ("Network", self.network_type.clone()),
            ("Captured", self.captured_at.map(|at| at.readable() + qualifier)),
        ];
        facts.map(|(label, fact)| (label, fact.unwrap_or_else(|| "unknown".into())))
    }
}
