//! A pack's CEL expressions, and the variables that they see.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, OnceLock};

use cel::{Context, Env, Program, RuntimeOptions};
use mustsee_cluster::Value;
use serde::Deserialize;

const MOST_CHARACTERS: usize = 1000;
/// Nested loops in a user's pack must not hold the verdict up.
const MOST_ITERATIONS: u64 = 10_000;

static ENVIRONMENT: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut environment = Env::stdlib();
    environment.set_options(RuntimeOptions::default().with_max_iterations(MOST_ITERATIONS));
    Arc::new(environment)
});

/// It is compiled when first used, since most bundles hold few of the kinds that packs know.
#[derive(Deserialize)]
#[serde(from = "String")]
pub(crate) struct Expression {
    text: String,
    program: OnceLock<Result<Program, String>>,
}

/// One object, as expressions see it.
pub(crate) struct Variables(Context<'static, 'static>);

impl From<String> for Expression {
    fn from(text: String) -> Expression {
        Expression { text, program: OnceLock::new() }
    }
}

impl Expression {
    pub fn compiled(&self) -> Result<&Program, &String> {
        let compile = || {
            if self.text.len() > MOST_CHARACTERS {
                return Err(format!("an expression may have at most {MOST_CHARACTERS} characters"));
            }
            let program = ENVIRONMENT.compile(&self.text).map_err(|errors| {
                format!(
                    "`{}` is not valid CEL: {}",
                    self.text,
                    errors.to_string().lines().next().unwrap_or_default()
                )
            })?;
            Ok(program)
        };
        self.program.get_or_init(compile).as_ref()
    }

    fn value(&self, variables: &Variables) -> Option<cel::Value> {
        self.compiled().ok()?.execute(&variables.0).ok()
    }

    /// One that touches a missing field does not hold.
    pub fn holds(&self, variables: &Variables) -> bool {
        self.value(variables) == Some(cel::Value::Bool(true))
    }

    /// Its string, or the strings of its list.
    pub fn texts(&self, variables: &Variables) -> Vec<String> {
        let text = |value: &cel::Value| {
            if let cel::Value::String(text) = value { Some(text.to_string()) } else { None }
        };
        match self.value(variables) {
            Some(cel::Value::List(items)) => items.iter().filter_map(text).collect(),
            other => other.iter().filter_map(text).collect(),
        }
    }
}

impl Variables {
    /// `now` is the capture time in RFC 3339, which sorts as text.
    pub fn of(object: &Value, now: &str) -> Variables {
        let mut context = Context::with_env(ENVIRONMENT.clone());
        for key in ["metadata", "spec", "status"] {
            let value = object.get(key);
            let empty = || HashMap::<String, cel::Value>::new().into();
            context.add_variable_from_value(key, if value.is_null() { empty() } else { converted(value) });
        }
        let conditions = object.at("status.conditions").items().iter();
        let by_type: HashMap<_, _> =
            conditions.map(|condition| (condition.get("type").to_string(), converted(condition))).collect();
        context.add_variable_from_value("conditions", by_type);
        context.add_variable_from_value("now", now.to_owned());
        Variables(context)
    }
}

/// CEL's own conversion makes a positive number unsigned, which `spec.replicas - 1` would then refuse.
fn converted(value: &Value) -> cel::Value {
    match value {
        Value::Null => cel::Value::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => {
            number.as_i64().map_or(number.as_f64().unwrap_or_default().into(), Into::into)
        }
        Value::Text(text) => text.to_string().into(),
        Value::List(items) => items.iter().map(converted).collect::<Vec<_>>().into(),
        Value::Map(entries) => entries
            .iter()
            .map(|(key, value)| (key.to_string(), converted(value)))
            .collect::<HashMap<_, _>>()
            .into(),
    }
}
