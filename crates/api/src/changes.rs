//! The configuration that was created or written in a stretch of time.

use crate::*;

/// A value is cut to this many characters.
const VALUE_CHARACTERS: usize = 600;
/// Of two long values, this much is shown before the place where they part.
const CONTEXT_BYTES: usize = 40;

data! {
    pub struct ConfigChanges {
        pub schema: u32,
        pub from: Time,
        pub to: Time,
        /// When the trouble began, if there is any.
        pub onset: Option<Time>,
        /// Newest first.
        pub changes: Vec<ConfigChange>,
        /// The writes that are left out: those of a status, and the routine ones of controllers and the installer.
        pub routine: usize,
        /// What the input cannot show.
        pub notes: Vec<String>,
    }

    pub struct ConfigChange {
        pub at: Time,
        pub subject: Subject,
        pub action: ChangeAction,
        /// A field manager or a user, or `unknown`.
        pub by: String,
        pub author: Author,
        pub fields: Vec<String>,
        /// The fields whose value is known. A Secret's are never given.
        pub values: Vec<ChangedValue>,
        /// It touches the cause, or something that the cause holds up.
        pub is_related: bool,
        pub source: Source,
    }

    pub struct ChangedValue {
        pub path: String,
        /// Whether the input keeps the earlier state. If it does, a `None` in `old` means that the field was unset.
        pub is_old_known: bool,
        pub old: Option<String>,
        pub new: Option<String>,
    }
}

impl ConfigChanges {
    pub fn sentence(&self) -> String {
        if self.to == Time(0) {
            return "The input holds no dates, so it cannot show what changed.".to_owned();
        }
        let onset = self
            .onset
            .map(|onset| format!(" The trouble began at {}.", onset.readable()))
            .unwrap_or_default();
        format!(
            "From {} to {}, the input records {}.{onset} Left out: {} of a status, a controller or the installer.",
            self.from.readable(),
            self.to.readable(),
            count_of(self.changes.len(), "configuration change"),
            count_of(self.routine, "routine write")
        )
    }
}

impl ChangedValue {
    /// The old value, if it is known, and the new one, each in about `limit` characters.
    pub fn brief(&self, limit: usize) -> (Option<String>, String) {
        let field = FieldChange {
            path: String::new(),
            working: self.old.clone(),
            broken: self.new.clone(),
            expected: None,
        };
        let [old, new] = field.brief(limit);
        (self.is_old_known.then_some(old), new)
    }
}

/// Cuts two long values so that the place where they part stays in sight.
pub fn around_difference(values: [Option<String>; 2]) -> [Option<String>; 2] {
    let start = match &values {
        [Some(first), Some(second)] if first.len().max(second.len()) > VALUE_CHARACTERS => {
            let shared = first.bytes().zip(second.bytes()).take_while(|(a, b)| a == b).count();
            // At a space, as half a name or secret would not be known to the redactor.
            first[..first.floor_char_boundary(shared.saturating_sub(CONTEXT_BYTES))]
                .rfind([' ', '\n', ','])
                .filter(|_| shared > VALUE_CHARACTERS / 2)
        }
        _ => None,
    };
    let cut = |value: String| match start {
        Some(start) => format!("…{}", shorten(&value[start..], VALUE_CHARACTERS)),
        None if value.len() <= VALUE_CHARACTERS => value,
        None => shorten(&value, VALUE_CHARACTERS),
    };
    values.map(|value| value.map(cut))
}
