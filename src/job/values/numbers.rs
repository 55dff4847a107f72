//! Counts, places, shards, weights, precisions and directions.

use std::num::NonZero;

use serde_json::Value;

use super::{OptionValue, ValueError, spelled, unexpected, whole};
use crate::board::Position;
use crate::simulate::{Precision, Shard, Weights};
use crate::text::parse_whole;
use crate::{Roll, Rolls};

/// `1000000`, `1_000_000` or `1e6`.
impl OptionValue for u64 {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        parse_whole(&text.trim().replace('_', "")).ok_or(ValueError::NotACount)
    }

    fn from_json(value: &Value) -> Result<Self, ValueError> {
        whole(value).ok_or_else(|| unexpected(value, "a whole number from 0 up"))
    }
}

impl OptionValue for NonZero<u64> {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        Self::new(u64::from_text(text)?).ok_or(ValueError::Zero)
    }

    fn from_json(value: &Value) -> Result<Self, ValueError> {
        Self::new(u64::from_json(value)?).ok_or(ValueError::Zero)
    }
}

/// `0.001` or `0.1%`.
impl OptionValue for Precision {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        let share = match text.trim().strip_suffix('%') {
            // A division by 100 might not give the float that is nearest to the share.
            Some(percent) => percent.trim().parse().map(|percent: f64| format!("{percent}e-2")),
            None => Ok(text.trim().to_owned()),
        };
        share
            .and_then(|share| share.parse())
            .ok()
            .and_then(Self::new)
            .ok_or(ValueError::NotAPrecision)
    }

    fn from_json(value: &Value) -> Result<Self, ValueError> {
        Self::from_text(&spelled(value)?)
    }
}

/// Two whole numbers in a list, or in a string with `separator` between them.
fn pair<T: TryFrom<i128>>(value: &Value, separator: char) -> Option<(T, T)> {
    if let Some([first, second]) = value.as_array().map(Vec::as_slice) {
        return whole(first).zip(whole(second));
    }
    let (first, second) = value.as_str()?.split_once(separator)?;
    let number = |text: &str| text.trim().parse::<i128>().ok()?.try_into().ok();
    number(first).zip(number(second))
}

/// `ROW,COLUMN`.
impl OptionValue for Position {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        Self::from_json(&text.into())
    }

    fn from_json(value: &Value) -> Result<Self, ValueError> {
        let (row, column) = pair(value, ',').ok_or(ValueError::NotAPosition)?;
        Ok(Self::new(row, column))
    }
}

/// `I/M`.
impl OptionValue for Shard {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        Self::from_json(&text.into())
    }

    fn from_json(value: &Value) -> Result<Self, ValueError> {
        let shard = pair(value, '/').and_then(|(number, count)| Self::new(number, count));
        shard.ok_or(ValueError::NotAShard)
    }
}

/// `E,W,N,S`, in any scale.
impl OptionValue for Weights {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        Self::from_json(&text.into())
    }

    fn from_json(value: &Value) -> Result<Self, ValueError> {
        let numbers: Option<Vec<f64>> = match value {
            Value::String(text) => text.split(',').map(|part| part.trim().parse().ok()).collect(),
            Value::Array(items) => items.iter().map(Value::as_f64).collect(),
            _ => None,
        };
        let weights = numbers.and_then(|numbers| Self::new(numbers.try_into().ok()?).ok());
        weights.ok_or(ValueError::NotWeights)
    }
}

/// By roll, whether it is among some moves, of which there is at least one.
impl OptionValue for [bool; 4] {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        let moves = text.parse::<Rolls>().ok().filter(|moves| !moves.is_empty());
        let moves = moves.ok_or(ValueError::NoDirections)?;
        Ok(Roll::ALL.map(|roll| moves.iter().any(|given| given == roll)))
    }

    fn from_json(value: &Value) -> Result<Self, ValueError> {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        Self::from_text(&items.iter().map(spelled).collect::<Result<Vec<_>, _>>()?.join(" "))
    }
}
