//! Evaluates a risk's PromQL against metrics that are derived from the bundle's objects.

mod metrics;
mod object_counts;
mod series;
mod vector;

use std::cmp::Ordering;

use itertools::Itertools;
use mustsee_api::{Exposure, Source};
use mustsee_cluster::Cluster;
use mustsee_cluster::wording::some_of;
use promql_parser::parser::{
    self, AggregateExpr, BinaryExpr, Call, Expr, LabelModifier, VectorMatchCardinality, VectorSelector,
};

use self::vector::{Bounds, Key, Labels, Vector};

/// Real queries have a fifth of these, and the parser recurses.
const MOST_QUERY_BYTES: usize = 8000;
const MOST_OPERATORS: usize = 250;
const MOST_EVIDENCE: usize = 5;

#[derive(Clone)]
pub struct Evaluation {
    pub exposure: Exposure,
    pub reason: String,
    pub evidence: Vec<Source>,
}

/// Why a query has no answer, to follow "Its query".
type Outcome<T> = Result<T, String>;

struct Evaluator<'c> {
    cluster: &'c Cluster,
    /// Each with whether its selector asked for particular series.
    evidence: Vec<(bool, Source)>,
    read: Vec<String>,
    partly_known: Vec<String>,
}

impl Evaluation {
    pub(crate) fn unknown(reason: String) -> Evaluation {
        Evaluation { exposure: Exposure::Unknown, reason, evidence: Vec::new() }
    }
}

/// As the cluster-version operator reads a result: one sample of 1 applies, and one of 0 does not.
pub fn exposure_to(cluster: &Cluster, query: &str) -> Evaluation {
    let mut evaluator =
        Evaluator { cluster, evidence: Vec::new(), read: Vec::new(), partly_known: Vec::new() };
    let result = match parse(query).and_then(|query| evaluator.vector(&query)) {
        Ok(result) => result,
        Err(reason) => return Evaluation::unknown(format!("Its query {reason}.")),
    };
    let is_only = |value| result.samples.len() == 1 && result.samples[0].1 == Bounds::exactly(value);
    let names = |names: &[String]| some_of(names.iter().map(String::as_str));
    let exposure = match () {
        // A second series would fail the query, and the update would still not be recommended.
        _ if is_only(1.0) => Exposure::Applies,
        _ if is_only(0.0) && result.unseen.is_none_or(|unseen| unseen == Bounds::exactly(0.0)) => {
            Exposure::DoesNotApply
        }
        _ if result.unseen.is_some() || result.samples.iter().any(|(_, value)| value.0 != value.1) => {
            return Evaluation::unknown(format!(
                "Its query needs {}, which the input does not show in full.",
                names(&evaluator.partly_known)
            ));
        }
        _ => {
            return Evaluation::unknown(
                "Its query gives no single 0 or 1 here, so the cluster would not recommend the update."
                    .into(),
            );
        }
    };
    let has_particular = evaluator.evidence.iter().any(|(is_particular, _)| *is_particular);
    let decisive =
        evaluator.evidence.into_iter().filter(|(is_particular, _)| *is_particular == has_particular);
    Evaluation {
        exposure,
        reason: format!("Decided by {}, as derived from the bundle.", names(&evaluator.read)),
        evidence: decisive.map(|(_, source)| source).unique().take(MOST_EVIDENCE).collect(),
    }
}

fn parse(query: &str) -> Outcome<Expr> {
    let operators = lazy_regex::regex!(r"[(+*/%^<>=-]|(?i-u:or|and|unless|atan2)").find_iter(query).count();
    if query.len() > MOST_QUERY_BYTES || operators > MOST_OPERATORS {
        return Err("is too long to evaluate".into());
    }
    parser::parse(query).map_err(|reason| format!("does not parse: {reason}"))
}

fn unsupported<T>(construct: impl std::fmt::Display) -> Outcome<T> {
    Err(format!("uses `{construct}`, which mustsee does not evaluate"))
}

fn scalar(expression: &Expr) -> Option<f64> {
    match expression {
        Expr::NumberLiteral(number) => Some(number.val),
        Expr::Paren(inner) => scalar(&inner.expr),
        Expr::Unary(negated) => scalar(&negated.expr).map(|value| -value),
        _ => None,
    }
}

fn key<'m>(modifier: Option<&'m LabelModifier>, otherwise: Key<'m>) -> Outcome<Key<'m>> {
    match modifier {
        None => Ok(otherwise),
        Some(LabelModifier::Include(names)) => Ok(Key::Only(&names.labels)),
        Some(LabelModifier::Exclude(_)) => unsupported("without or ignoring"),
    }
}

impl Evaluator<'_> {
    fn vector(&mut self, expression: &Expr) -> Outcome<Vector> {
        match expression {
            Expr::Paren(inner) => self.vector(&inner.expr),
            Expr::VectorSelector(selector) => self.select(selector),
            Expr::Aggregate(aggregate) => self.aggregate(aggregate),
            Expr::Binary(binary) => self.binary(binary),
            Expr::Call(call) => self.call(call),
            other => unsupported(other),
        }
    }

    fn select(&mut self, selector: &VectorSelector) -> Outcome<Vector> {
        let is_plain =
            selector.offset.is_none() && selector.at.is_none() && selector.matchers.or_matchers.is_empty();
        let Some(name) = selector.name.as_ref().filter(|_| is_plain) else { return unsupported(selector) };
        let matchers = &selector.matchers.matchers;
        let Some(metric) = metrics::derive(self.cluster, name, matchers) else {
            self.partly_known.push(name.clone());
            return Ok(Vector::unknown());
        };
        let fits = |series: &&series::Series<'_>| {
            matchers
                .iter()
                .all(|matcher| matcher.is_match(series.labels.get(&matcher.name).map_or("", String::as_str)))
        };
        let chosen = metric.series.iter().filter(fits).collect_vec();
        let is_particular = matchers.iter().any(|matcher| matcher.name != "_id");
        // With no match, the proof is the list that lacks it, or else the series that has another value.
        let sources = match (&chosen[..], &metric.list) {
            ([], Some(list)) => vec![list.clone()],
            ([], None) => metric.series.iter().take(1).map(series::Series::cite).collect(),
            (chosen, _) => chosen.iter().take(2).map(|series| series.cite()).collect(),
        };
        self.evidence
            .extend(sources.into_iter().map(|source| (is_particular || metric.series.len() == 1, source)));
        self.read.push(name.clone());
        let is_vague = chosen.iter().any(|series| series.value.0 != series.value.1);
        self.partly_known.extend((is_vague || metric.unseen.is_some()).then(|| name.clone()));
        Ok(Vector {
            samples: chosen.iter().map(|series| (series.labels.clone(), series.value)).collect(),
            unseen: metric.unseen,
        })
    }

    fn aggregate(&mut self, aggregate: &AggregateExpr) -> Outcome<Vector> {
        let (key, inner) = (key(aggregate.modifier.as_ref(), Key::Only(&[]))?, self.vector(&aggregate.expr)?);
        let extreme = |group: &[(Labels, Bounds)], unseen: Option<Bounds>, pick: fn(f64, f64) -> f64| {
            let seen = group
                .iter()
                .map(|(_, value)| *value)
                .reduce(|a, b| a.combine(b, pick))
                .unwrap_or(Bounds::ANY);
            unseen.map_or(seen, |unseen| seen.either(seen.combine(unseen, pick)))
        };
        let first_of = |pick: fn(f64, f64) -> f64| {
            move |group: Vec<(Labels, Bounds)>, unseen| {
                let best = extreme(&group, None, pick);
                (
                    group.iter().find(|(_, value)| *value == best).unwrap_or(&group[0]).0.clone(),
                    extreme(&group, unseen, pick),
                )
            }
        };
        let count = |group: &[_], unseen: Option<Bounds>| {
            unseen.map_or(Bounds::exactly(group.len() as f64), |_| Bounds::at_least(group.len()))
        };
        Ok(match (&*aggregate.op.to_string(), aggregate.param.as_deref().map(scalar)) {
            ("group", _) => inner.aggregate(&key, |group, _| (key.of(&group[0].0), Bounds::exactly(1.0))),
            ("max", _) => inner
                .aggregate(&key, |group, unseen| (key.of(&group[0].0), extreme(&group, unseen, f64::max))),
            ("count", _) => {
                inner.aggregate(&key, |group, unseen| (key.of(&group[0].0), count(&group, unseen)))
            }
            ("topk", Some(Some(1.0))) => inner.aggregate(&key, first_of(f64::max)),
            ("bottomk", Some(Some(1.0))) => inner.aggregate(&key, first_of(f64::min)),
            (other, _) => return unsupported(other),
        })
    }

    fn call(&mut self, call: &Call) -> Outcome<Vector> {
        match (call.func.name, &call.args.args.iter().map(Box::as_ref).collect_vec()[..]) {
            // A bundle is one moment, which stands for the last hour.
            ("max_over_time", [Expr::MatrixSelector(range)]) if range.range.as_secs() <= 3600 => {
                self.select(&range.vs)
            }
            (
                "label_replace",
                [
                    inner,
                    Expr::StringLiteral(target),
                    Expr::StringLiteral(replacement),
                    Expr::StringLiteral(source),
                    Expr::StringLiteral(pattern),
                ],
            ) => {
                let pattern = regex::Regex::new(&format!("^(?s:{})$", pattern.val))
                    .or_else(|_| unsupported(&pattern.val))?;
                let mut vector = self.vector(inner)?;
                for (labels, _) in &mut vector.samples {
                    let old = labels.get(&source.val).cloned().unwrap_or_default();
                    if pattern.is_match(&old) {
                        labels
                            .insert(target.val.clone(), pattern.replace(&old, &replacement.val).into_owned());
                        labels.retain(|_, value| !value.is_empty());
                    }
                }
                Ok(vector)
            }
            (name, _) => unsupported(name),
        }
    }

    fn binary(&mut self, binary: &BinaryExpr) -> Outcome<Vector> {
        let (operator, modifier) = (binary.op.to_string(), binary.modifier.as_ref());
        let key = key(modifier.and_then(|modifier| modifier.matching.as_ref()), Key::AllLabels)?;
        let operation: fn(f64, f64) -> f64 = match &*operator {
            _ if binary.return_bool() => return unsupported("bool"),
            "or" => {
                let left = self.vector(&binary.lhs)?;
                return Ok(left.or(self.vector(&binary.rhs)?, &key));
            }
            "and" => {
                let left = self.vector(&binary.lhs)?;
                return Ok(left.and(&self.vector(&binary.rhs)?, &key));
            }
            ">" | "==" => {
                let Some(limit) = scalar(&binary.rhs) else {
                    return unsupported(format!("{operator} between vectors"));
                };
                let wanted = if operator == ">" { Ordering::Greater } else { Ordering::Equal };
                return Ok(self.vector(&binary.lhs)?.filter(|_, value| compares(value, limit, wanted)));
            }
            // An unbounded count is still finite.
            "*" => |a, b| if a == 0.0 || b == 0.0 { 0.0 } else { a * b },
            "+" => |a, b| a + b,
            "-" => |a, b| a - b,
            other => return unsupported(other),
        };
        match (scalar(&binary.lhs).map(Bounds::exactly), scalar(&binary.rhs).map(Bounds::exactly)) {
            (Some(left), _) => Ok(self.vector(&binary.rhs)?.map(|value| left.combine(value, operation))),
            (_, Some(right)) => Ok(self.vector(&binary.lhs)?.map(|value| value.combine(right, operation))),
            _ => {
                let (left, right) = (self.vector(&binary.lhs)?, self.vector(&binary.rhs)?);
                let is_zero = |side: &Vector| {
                    operator == "*"
                        && side.unseen.is_none()
                        && matches!(side.samples[..], [(_, Bounds(0.0, 0.0))])
                };
                match modifier.map(|modifier| &modifier.card) {
                    // A factor that rules the risk out does so whatever the other is.
                    _ if right.unseen.is_some() && is_zero(&left) => Ok(left),
                    _ if left.unseen.is_some() && is_zero(&right) => Ok(right),
                    _ if left.unseen.or(right.unseen).is_some() => Ok(Vector::unknown()),
                    Some(VectorMatchCardinality::ManyToOne(copied)) => {
                        join(left, &right, &key, Some(&copied.labels), operation)
                    }
                    Some(VectorMatchCardinality::OneToOne) | None => {
                        join(left, &right, &key, None, operation)
                    }
                    Some(_) => unsupported("group_right"),
                }
            }
        }
    }
}

fn compares(Bounds(least, most): Bounds, limit: f64, wanted: Ordering) -> Option<bool> {
    let [least, most] = [least, most].map(|value| (value + 0.0).total_cmp(&limit));
    match (least..=most).contains(&wanted) {
        true => (least == most).then_some(true),
        false => Some(false),
    }
}

/// `copied` are the labels of `group_left`.
fn join(
    left: Vector,
    right: &Vector,
    key: &Key<'_>,
    copied: Option<&[String]>,
    operation: fn(f64, f64) -> f64,
) -> Outcome<Vector> {
    let partners = right.samples.iter().into_group_map_by(|(labels, _)| key.of(labels));
    let mut samples = Vec::new();
    for (mut labels, value) in left.samples {
        let (other_labels, other) = match partners.get(&key.of(&labels)).map(Vec::as_slice) {
            None => continue,
            Some([only]) => only,
            Some(_) => return Err(
                "matches several series where one is expected, so the cluster would not recommend the update"
                    .into(),
            ),
        };
        match copied {
            Some(copied) => labels.extend(Key::Only(copied).of(other_labels)),
            None => labels = key.of(&labels),
        }
        samples.push((labels, value.combine(*other, operation)));
    }
    Ok(Vector { samples, unseen: None })
}
