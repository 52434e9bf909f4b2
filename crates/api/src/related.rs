//! How objects are wired to one another, and who may do what.

use crate::*;

words! {
    LinkState { Ok = "ok", Unknown = "unknown", Broken = "broken" }

    LinkKind {
        RoutesTo = "routes-to",
        Calls = "calls",
        Selects = "selects",
        /// From a NetworkPolicy.
        Filters = "filters",
        Owns = "owns",
        /// From a quota or a LimitRange.
        Limits = "limits",
        RunsOn = "runs-on",
        /// From a pod that has no node, to each node.
        Fits = "fits",
        Probes = "probes",
        Mounts = "mounts",
        BoundTo = "bound-to",
        /// From an unbound claim, to each PV.
        Matches = "matches",
        HasClass = "has-class",
        AttachedBy = "attached-by",
        RunsAs = "runs-as",
        AdmittedBy = "admitted-by",
        /// From a ServiceAccount to a binding, and from there to a role or an SCC.
        GrantedBy = "granted-by",
        Grants = "grants",
        RendersInto = "renders-into",
        Configures = "configures",
    }

    Permitted { Yes = "yes", No = "no", Unknown = "unknown" }
}

data! {
    pub struct Related {
        pub schema: u32,
        /// Every hop of each chain through the object.
        pub links: Vec<RelatedLink>,
    }

    pub struct RelatedLink {
        pub from: Subject,
        /// `None` when it leads nowhere.
        pub to: Option<Subject>,
        pub kind: LinkKind,
        pub state: LinkState,
        pub why: String,
        pub evidence: Vec<Source>,
    }

    pub struct RelatedPicture {
        pub boxes: Vec<PictureBox>,
        pub arrows: Vec<PictureArrow>,
        /// The first of the links, the broken ones before the others.
        pub links: Vec<RelatedLink>,
        pub more_links: usize,
    }

    pub struct PictureBox {
        /// The first of the objects that it stands for; for a dead end, the object that leads there.
        pub subject: Subject,
        pub heading: String,
        pub label: String,
        pub health: Health,
        /// It is the object that the picture is about.
        pub is_current: bool,
        pub column: usize,
    }

    pub struct PictureArrow {
        /// Places in the list of boxes.
        pub from: usize,
        pub to: usize,
        pub state: LinkState,
        pub why: String,
    }

    #[derive(Default)]
    pub struct AccessQuery {
        pub verb: String,
        /// As `oc auth can-i` takes it, such as `deployments.apps/scale`.
        pub resource: String,
        pub name: String,
        pub namespace: String,
        /// Empty asks about everyone.
        pub user: String,
        pub groups: Vec<String>,
    }

    pub struct Access {
        pub schema: u32,
        pub permitted: Permitted,
        pub grants: Vec<Grant>,
        /// What was not collected, and might grant it too.
        pub lacking: Vec<String>,
    }

    pub struct Grant {
        /// Such as `User alice` or `Group admins`.
        pub who: String,
        /// Of a group, if its Group object was collected.
        pub members: Vec<String>,
        pub binding: Subject,
        pub role: Subject,
        pub evidence: Source,
    }
}

impl LinkState {
    pub fn health(self) -> Health {
        match self {
            LinkState::Ok => Health::Good,
            LinkState::Unknown => Health::Unknown,
            LinkState::Broken => Health::Bad,
        }
    }
}
