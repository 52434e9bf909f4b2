//! All that a rule may look at.

use mustsee_api::Subject;
use mustsee_cluster::{Cluster, Kind, Object, kinds};
use mustsee_signatures::{Catalogue, Judgement};
use regex::Regex;
use rustc_hash::FxHashMap;

use crate::model::{Fault, FaultId, Graph, Hit};
use crate::observe::{Complaint, Logs, Ranker, Unblamed};
use crate::situation::Situation;

pub(crate) struct Context<'c> {
    pub cluster: &'c Cluster,
    pub situation: Situation<'c>,
    /// From ClusterVersion down to pods, by `FaultId`.
    pub faults: Vec<Fault<'c>>,
    pub graph: Graph,
    pub logs: Logs<'c>,
    pub unblamed: Vec<Unblamed<'c>>,
    /// What the packs make of their objects, healthy ones too.
    pub judged: Vec<Judgement<'c>>,
    /// The user's own signatures and pack, behind which stand the built-in packs.
    pub catalogue: &'c Catalogue,
    pub ranker: Ranker<'c>,
    /// By the Service that they could not reach.
    pub complaints: FxHashMap<Subject, Vec<Complaint<'c>>>,
    pub ids: FxHashMap<&'c Subject, FaultId>,
    pub by_kind: FxHashMap<Kind<'c>, Vec<FaultId>>,
}

impl<'c> Context<'c> {
    pub fn at(&self, id: FaultId) -> &Fault<'c> {
        &self.faults[id.0]
    }

    pub fn fault_of(&self, subject: &Subject) -> Option<&Fault<'c>> {
        self.ids.get(subject).map(|&id| self.at(id))
    }

    pub fn fault(&self, object: Object<'_>) -> Option<&Fault<'c>> {
        self.fault_of(object.subject())
    }

    pub fn faults_of(&self, kind: Kind<'static>) -> impl Iterator<Item = &Fault<'c>> + Clone {
        self.by_kind.get(&kind).into_iter().flatten().map(|&id| self.at(id))
    }

    pub fn failing_operator(&self, name: &str) -> Option<&Fault<'c>> {
        self.fault_of(&kinds::CLUSTER_OPERATOR.subject("", name))
    }

    /// Each fault's first clue that matches.
    pub fn hits<'g>(&'g self, pattern: &Regex) -> Vec<Hit<'g, 'c>> {
        self.faults.iter().filter_map(|fault| fault.hit(pattern)).collect()
    }
}
