//! A filtered screenful of a comparison.

use itertools::Itertools;
use mustsee_api::{Change, Diff, DiffFilter, DiffPage, Difference, FieldChange, Subject, Tier};

const LISTED_FIELDS: usize = 12;

pub fn page(diff: &Diff, filter: &DiffFilter, limit: usize) -> DiffPage {
    let is_shown = |field: &&FieldChange| {
        !filter.hidden_fields.iter().any(|pattern| matches_pattern(pattern, &field.path))
    };
    let (hidden, visible): (Vec<&Difference>, Vec<_>) = diff.differences.iter().partition(|difference| {
        // What is left of a difference after hiding must be more than noise.
        let mut telling = difference
            .fields
            .iter()
            .filter(|field| field.expected.is_none() || difference.tier == Tier::Expected);
        let has_only_hidden_fields = difference.change == Change::Changed
            && !filter.hidden_fields.is_empty()
            && !telling.any(|field| is_shown(&field));
        has_only_hidden_fields || filter.hidden_objects.contains(&difference.subject.to_string())
    });
    let narrowed: Vec<_> = visible.iter().filter(|difference| passes(difference, filter)).collect();
    let matching = narrowed.iter().filter(|difference| {
        filter.tier.map_or(difference.tier != Tier::Expected, |tier| difference.tier == tier)
    });
    let brief = |difference: &&&Difference| Difference {
        fields: difference
            .fields
            .iter()
            .filter(is_shown)
            .filter(|field| field.expected.is_none() || difference.tier == Tier::Expected)
            .take(LISTED_FIELDS)
            .cloned()
            .collect(),
        ..(**difference).clone()
    };
    let subjects = || visible.iter().flat_map(|difference| subjects(difference));
    DiffPage {
        diff: Diff {
            schema: diff.schema,
            notes: diff.notes.clone(),
            is_same_cluster: diff.is_same_cluster,
            differences: matching.clone().take(limit).map(brief).collect(),
            not_comparable: diff.not_comparable.clone(),
            only_on_broken_side: diff.only_on_broken_side.clone(),
        },
        matching: matching.count(),
        hidden: hidden.len(),
        tiers: Tier::ALL
            .iter()
            .map(|&tier| (tier, narrowed.iter().filter(|difference| difference.tier == tier).count()))
            .collect(),
        kinds: subjects().map(|subject| &subject.kind).unique().sorted().cloned().collect(),
        namespaces: subjects()
            .filter_map(|subject| subject.namespace.as_ref())
            .unique()
            .sorted()
            .cloned()
            .collect(),
    }
}

fn subjects(difference: &Difference) -> impl Iterator<Item = &Subject> {
    [&difference.subject].into_iter().chain(&difference.also)
}

fn passes(difference: &Difference, filter: &DiffFilter) -> bool {
    let wanted = filter.text.to_lowercase();
    let mentions = |text: &str| wanted.is_empty() || text.to_lowercase().contains(&wanted);
    let in_field = |field: &FieldChange| {
        mentions(&field.path) || field.working.iter().chain(&field.broken).any(|value| mentions(value))
    };
    let is_in_scope = |subject: &&Subject| {
        (filter.kind.is_empty() || subject.kind == filter.kind)
            && (filter.namespace.is_empty() || subject.namespace.as_ref() == Some(&filter.namespace))
    };
    let is_in_text = mentions(&difference.why) || difference.fields.iter().any(in_field);
    subjects(difference).filter(is_in_scope).any(|subject| is_in_text || mentions(&subject.to_string()))
}

/// `*` stands for any text, and everything else for itself.
fn matches_pattern(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    inner
        .and_then(|inner| middle.split('*').try_fold(inner, |rest, part| Some(rest.split_once(part)?.1)))
        .is_some()
}

#[cfg(test)]
mod tests {
    use super::matches_pattern;

    #[test]
    fn only_the_star_is_special_in_a_pattern() {
        assert!(matches_pattern("spec.*[name=a].*e", "spec.containers[name=a].image"));
        assert!(!matches_pattern("status.*", "spec.status.x"));
        assert!(!matches_pattern("spec", "spec.x"));
    }
}
