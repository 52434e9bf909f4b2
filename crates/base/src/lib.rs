//! The few types that every crate shares. A change here rebuilds the workspace, and one in `mustsee-api` does not.
//!
//! Snapshots, case files and the command line's JSON hold these types, so the JSON of each must not change.

mod change;
mod fix;
mod load;
mod subject;
mod text;
mod time;
mod verdict;

pub use change::*;
pub use fix::*;
pub use load::*;
pub use subject::*;
pub use text::*;
pub use time::*;
pub use verdict::*;

/// Declares an ordered enum whose variants are written as the given words, in JSON and for people.
#[macro_export]
macro_rules! words {
    ($($(#[$meta:meta])* $name:ident { $($(#[$note:meta])* $variant:ident = $word:literal),+ $(,)? })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
        pub enum $name { $($(#[$note])* #[serde(rename = $word)] #[strum(serialize = $word)] $variant),+ }

        // Other crates call these two without importing strum's traits.
        impl $name {
            pub const ALL: &[$name] = <$name as strum::VariantArray>::VARIANTS;

            pub fn word(self) -> &'static str {
                self.into()
            }
        }
    )+};
}
