//! The spellings of other systems' numbers and letters.

use crate::interop::euler::{self, Order};
use crate::interop::{Frame, facing, mavlink, remap};
use crate::text::parse_whole;
use crate::text::{is_quote, is_separator, plain};
use crate::{DecodeError, Face, Rotation, Symmetry};

pub(super) fn byte(value: &str) -> Result<u8, DecodeError> {
    parse_whole(value).ok_or(DecodeError { expected: "a whole number from 0 to 255" })
}

/// The specifications of file formats give their bytes as `0x20`.
pub(super) fn byte_or_hex(value: &str) -> Result<u8, DecodeError> {
    let digits = value.strip_prefix("0x").or_else(|| value.strip_prefix("0X"));
    let digits = digits.filter(|digits| !digits.starts_with('+'));
    digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()).map_or_else(|| byte(value), Ok)
}

/// `value` with blanks for its brackets, quotation marks and separators.
pub(super) fn bare(value: &str) -> String {
    let is_gap = |c: char| is_separator(c) || is_quote(c) || "()[]{}".contains(c);
    value.chars().filter_map(plain).map(|c| if is_gap(c) { ' ' } else { c }).collect()
}

/// `z,-x,-y`, or `X=Z;Y=-X;Z=-Y` in any order.
pub(super) fn axis_map(value: &str) -> Result<Symmetry, DecodeError> {
    // A prime marks the new axis, so on the right it would make this the inverse map.
    let has_prime = |old: &str| {
        old.trim_start_matches([' ', '+', '-']).chars().filter_map(plain).nth(1) == Some('\'')
    };
    if value.split('=').skip(1).any(has_prime) {
        return Err(DecodeError { expected: "the new axes on the left, as in x'=z, y'=-x, z'=-y" });
    }
    let text = bare(value).to_lowercase().replace('=', " = ");
    let words: Vec<&str> = text.split_whitespace().collect();
    let (equations @ [_, _, _], []) = words.as_chunks() else { return remap::decode(&text) };
    let source = |axis: &str| {
        let equation = equations.iter().find(|&&[new, sign, _]| new == axis && sign == "=");
        equation.map_or("", |&[.., old]| old)
    };
    remap::decode(&["x", "y", "z"].map(source).join(","))
}

/// The words for where a face points, in [`Face`] order: by the compass, and as a body has them.
pub(super) const DIRECTIONS: [[&str; 6]; 2] = [
    ["up", "south", "east", "west", "north", "down"],
    ["up", "backward", "right", "left", "forward", "down"],
];

/// `down,north`, or `Forward="Down" Up="Forward"` in either order.
pub(super) fn facing(value: &str) -> Result<Rotation, DecodeError> {
    let face = |word: &str| {
        let place = DIRECTIONS.as_flattened().iter().position(|&known| known == word)?;
        Some(Face::ALL[place % 6])
    };
    let text = bare(value).to_lowercase().replace('=', " = ");
    let faces = match text.split_whitespace().collect::<Vec<&str>>()[..] {
        [forward, up]
        | ["forward", "=", forward, "up", "=", up]
        | ["up", "=", up, "forward", "=", forward] => face(forward).zip(face(up)),
        _ => None,
    };
    let (forward, up) = faces.ok_or(DecodeError {
        expected: "two of east, west, north, south, up, down, right, left, forward and backward; tools disagree on front and back",
    })?;
    facing::decode(forward, up)
}

/// A number, or a name such as `ROTATION_ROLL_90_YAW_270`.
pub(super) fn sensor_orientation(value: &str) -> Result<Rotation, DecodeError> {
    let name = value.to_ascii_uppercase();
    let Some(turns) = name.strip_prefix("MAV_SENSOR_").unwrap_or(&name).strip_prefix("ROTATION_")
    else {
        return mavlink::decode(byte(value).unwrap_or(u8::MAX));
    };
    let quarters = named_quarters(turns).ok_or(DecodeError {
        expected: "a name of quarter turns, as ROTATION_NONE or ROTATION_ROLL_90_YAW_270",
    })?;
    Ok(euler::decode(Order::default(), quarters).out_of_frame(Frame::Ned))
}

/// The roll, the pitch and the yaw, in whatever order they are named.
fn named_quarters(turns: &str) -> Option<[i32; 3]> {
    let mut quarters = [None; 3];
    let mut words = turns.split('_').filter(|_| turns != "NONE");
    while let Some(word) = words.next() {
        let axis = ["ROLL", "PITCH", "YAW"].iter().position(|&axis| axis == word)?;
        let degrees = words.next()?;
        let count = ["0", "90", "180", "270"].iter().position(|&known| known == degrees)?;
        if quarters[axis].replace(count as i32).is_some() {
            return None;
        }
    }
    Some(quarters.map(Option::unwrap_or_default))
}
