//! Choices that are made by name.

#[cfg(feature = "cli")]
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{OptionValue, ValueError};
use crate::interop::Frame;
use crate::interop::euler::Order;
use crate::simulate::Blocked;
use crate::text::quoted;

/// One of a few values, each with a name that users type.
pub trait Named: Copy + PartialEq + Send + Sync + 'static {
    /// Each value, its name, and a line of help that may be empty.
    const NAMES: &[(Self, &str, &str)];

    /// Every value, in the order of help texts.
    fn all() -> impl Iterator<Item = Self> + Clone {
        Self::NAMES.iter().map(|&(value, ..)| value)
    }

    /// The name that users type for this value.
    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(value, ..)| *value == self).map_or("", |&(_, name, _)| name)
    }

    /// A parser for clap that lists the values in the help, and in a shell's completions.
    #[cfg(feature = "cli")]
    fn parser(is_offered: fn(&Self) -> bool) -> impl TypedValueParser<Value = Self> {
        let offered = Self::NAMES.iter().filter(|(value, ..)| is_offered(value));
        let choices = offered.map(|&(_, name, help)| match help {
            "" => PossibleValue::new(name),
            _ => PossibleValue::new(name).help(help),
        });
        PossibleValuesParser::new(choices).try_map(|name| Self::from_text(&name))
    }
}

/// A name in any letter case.
impl<T: Named> OptionValue for T {
    fn from_text(name: &str) -> Result<Self, ValueError> {
        let found = Self::NAMES.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(value, ..)| value).ok_or_else(|| {
            let names: Vec<&str> = Self::all().map(Self::name).collect();
            let expected = format!("one of {}", names.join(", "));
            ValueError::Unexpected { found: quoted(name), expected }
        })
    }
}

impl Named for Blocked {
    const NAMES: &[(Self, &str, &str)] = &[
        (Self::Stay, "stay", "It counts as a step and changes nothing, as in a gridworld"),
        (Self::Redraw, "redraw", "It is never drawn, as in the random walk of the textbooks"),
    ];
}

impl OptionValue for Order {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        Ok(text.parse()?)
    }
}

impl OptionValue for Frame {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        Ok(text.parse()?)
    }
}
