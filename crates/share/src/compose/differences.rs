//! A difference as it is handed on. Values that could be anything leave only when the user ticks them.

use mustsee_api::{self as api, count_of, shorten};
use mustsee_cluster::{Kind, kinds};

use super::composer::Composer;
use crate::snapshot::{Difference, Field};

const LISTED_FIELDS: usize = 4;
const VALUE_CHARACTERS: usize = 300;

impl Composer<'_> {
    pub(super) fn difference(&self, difference: &api::Difference) -> Difference {
        let change = difference.change.label(self.material.diff.is_some_and(|diff| diff.is_same_cluster));
        let also = match difference.also.len() {
            0 => String::new(),
            count => format!(", as with {}", count_of(count, "other object")),
        };
        let more = match difference.unexpected_fields().count().saturating_sub(LISTED_FIELDS) {
            0 => String::new(),
            count => format!(" ({} not listed)", count_of(count, "further field")),
        };
        let title = difference.title(&self.material.diff.map(api::Diff::clashing_kinds).unwrap_or_default());
        Difference {
            title: self.clean(&format!("{title}: {change}{also} ({})", difference.tier)),
            why: self.clean(&format!("{}{more}", shorten(&difference.why, 400))),
            fields: difference
                .unexpected_fields()
                .take(LISTED_FIELDS)
                .map(|field| self.field(difference, field))
                .collect(),
        }
    }

    fn field(&self, difference: &api::Difference, field: &api::FieldChange) -> Field {
        let name = format!("{}: {}", difference.subject.with_group(), field.path);
        let is_private = is_private(Kind::of(&difference.subject), field);
        let is_withheld = is_private && !self.allowed_values.contains(&name);
        if is_private && !self.private_values.borrow().contains(&name) {
            self.private_values.borrow_mut().push(name);
        }
        // A variable's name stands before its `.value`.
        let key = field.path.trim_end_matches("].value").rsplit(['.', '[']).next().unwrap_or_default();
        let value = |value: &Option<String>| {
            value
                .as_ref()
                .filter(|_| !is_withheld)
                .map(|value| self.redactor.clean_value(key, value).shortened(VALUE_CHARACTERS))
        };
        Field {
            path: self.clean(&field.path),
            working: value(&field.working),
            broken: value(&field.broken),
            is_withheld,
        }
    }
}

/// In a ConfigMap, a MachineConfig's file or unit, or an environment variable.
fn is_private(kind: Kind<'_>, field: &api::FieldChange) -> bool {
    let mut values = field.working.iter().chain(&field.broken);
    let is_content = !field.path.starts_with("metadata") && !field.path.starts_with("status");
    (kind == kinds::CONFIG_MAP && is_content)
        || (kind == kinds::MACHINE_CONFIG && field.path.starts_with("spec.config"))
        || field.path.contains(".env[")
        || values.any(|value| value.contains(r#""env":"#))
}
