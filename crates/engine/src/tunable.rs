//! Tables of numbers that games can tune.

use std::ops::RangeInclusive;

use crate::Options;

/// One ply of reduction, and the whole of a weight.
pub(crate) const ONE: i32 = 1024;

/// One parameter, as an option.
pub(crate) struct Tunable {
    pub(crate) name: &'static str,
    pub(crate) range: RangeInclusive<i32>,
    pub(crate) get: fn(&Options) -> i32,
    pub(crate) set: fn(&mut Options, i32),
}

/// Defines a struct of numbers, which lives at the given place in [`Options`], and its `TUNABLES`.
/// A tuner may set each from 0 to twice its value, unless a range follows.
macro_rules! parameters {
    (@range $value:expr) => { 0..=2 * $value };
    (@range $value:expr, $range:expr) => { $range };
    (
        $table:ident in |$options:ident| $place:expr;
        $($(#[$doc:meta])* $name:ident = $value:expr $(, $range:expr)?;)*
    ) => {
        #[derive(Clone, Copy, Debug)]
        #[allow(clippy::struct_field_names, reason = "each is also the name of an option")]
        pub(crate) struct $table {
            $($(#[$doc])* pub(crate) $name: i32,)*
        }

        impl Default for $table {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        impl $table {
            pub(crate) const TUNABLES: &[$crate::tunable::Tunable] = &[$($crate::tunable::Tunable {
                name: stringify!($name),
                range: $crate::tunable::parameters!(@range $value $(, $range)?),
                get: |$options| $place.$name,
                set: |$options, value| $place.$name = value,
            },)*];
        }
    };
}
pub(crate) use parameters;
