//! What a pack says of one product. Files store these types, so a field may be added with a default, and
//! none may be renamed or removed.

use mustsee_base::Health;
use mustsee_cluster::Value;
use serde::Deserialize;

use crate::expression::Expression;
use crate::signature::CommandTemplate;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Pack {
    pub product: String,
    /// The command that gathers the product.
    pub collect: Option<String>,
    pub kinds: Vec<KindRules>,
    pub alerts: Vec<AlertNote>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KindRules {
    pub group: String,
    pub kind: String,
    pub upstream: Option<String>,
    /// The first that holds decides.
    pub(crate) health: Vec<HealthRule>,
    pub(crate) remedy: String,
    pub(crate) risk: Option<String>,
    #[serde(default)]
    pub commands: Vec<CommandTemplate>,
    #[serde(default)]
    pub(crate) links: Vec<LinkRule>,
    #[serde(default)]
    pub(crate) columns: Vec<Column>,
    #[serde(default)]
    pub(crate) samples: Vec<Sample>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HealthRule {
    pub when: Expression,
    pub state: State,
    /// Paths, since a finding must cite the line that it quotes.
    #[serde(default)]
    pub reason: Vec<String>,
    pub since: Option<String>,
    pub remedy: Option<String>,
    pub risk: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// Stopped on purpose.
    Off,
    Healthy,
    Progressing,
    Warning,
    Failing,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LinkRule {
    pub needs: Option<Target>,
    pub explains: Option<Target>,
    pub name: Option<Expression>,
    pub namespace: Option<Expression>,
    pub when: Option<Expression>,
}

#[derive(Deserialize)]
pub(crate) struct Target {
    pub group: String,
    pub kind: String,
}

#[derive(Deserialize)]
pub(crate) struct Column {
    pub name: String,
    pub value: String,
}

#[derive(Deserialize)]
pub(crate) struct Sample {
    pub state: State,
    pub object: Value,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AlertNote {
    pub name: String,
    pub meaning: String,
    pub check: String,
}

impl State {
    pub fn health(self) -> Health {
        match self {
            State::Off => Health::Neutral,
            State::Healthy => Health::Good,
            State::Progressing => Health::Busy,
            State::Warning => Health::Warning,
            State::Failing => Health::Bad,
        }
    }
}
