//! The alarm that etcd has raised, and what each kind of alarm calls for.

use mustsee_base::Source;

use crate::Cluster;

#[derive(Clone, Copy, PartialEq)]
pub enum AlarmKind {
    NoSpace,
    Corrupt,
}

pub struct Alarm {
    pub kind: AlarmKind,
    /// The store's revision when the alarms were listed.
    pub revision: Option<i64>,
    pub source: Source,
}

impl Cluster {
    /// The gravest alarm in the gather's list.
    pub fn etcd_alarm(&self) -> Option<Alarm> {
        self.files_at("etcd_info/alarm_list.json").find_map(|member| {
            let reply = self.json(member).filter(|reply| !reply.get("alarms").is_empty())?;
            let mut kinds = reply.get("alarms").items().iter().map(|alarm| alarm.get("alarm").to_string());
            let is_corrupt = kinds.any(|kind| matches!(&*kind, "2" | "CORRUPT"));
            Some(Alarm {
                kind: if is_corrupt { AlarmKind::Corrupt } else { AlarmKind::NoSpace },
                revision: reply.at("header.revision").int(),
                source: self.cite_file(member, "alarm"),
            })
        })
    }
}

impl AlarmKind {
    pub fn title(self) -> &'static str {
        match self {
            AlarmKind::NoSpace => "etcd is out of space (alarm NOSPACE), and refuses writes",
            AlarmKind::Corrupt => "etcd has a corrupt member (alarm CORRUPT), and refuses requests",
        }
    }

    pub fn remedy(self) -> &'static str {
        match self {
            AlarmKind::NoSpace => {
                "Take a backup. Compact the old revisions, defragment one member at a time with the leader \
                 last and a minute between them, then disarm the alarm. Once writes work, find and remove what filled it."
            }
            AlarmKind::Corrupt => {
                "Replace the member that the alarm names, or restore the cluster from a backup. Leave the alarm \
                 raised until then, since that member would serve wrong data."
            }
        }
    }
}
