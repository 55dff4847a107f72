//! Whole-cube turns in cubing notation, as `x y' z2`.
//!
//! Each letter is a clockwise quarter turn about its fixed axis of [`Frame::YUp`], `'` reverses it
//! and a number repeats it. Turns read from left to right.

use core::fmt;

use super::Frame;
use crate::group::{Axis, DecodeError, Rotation, pad};

/// Every orientation is one of these, to bring a face up, and then one of the spins.
const TILTS: [&str; 6] = ["", "z", "x", "z'", "x'", "x2"];
const SPINS: [&str; 4] = ["", "y", "y2", "y'"];

/// The rotation that `turns` come to. Blanks between turns are optional.
///
/// # Errors
///
/// If there is anything but turns of the whole cube.
pub fn decode(turns: &str) -> Result<Rotation, DecodeError> {
    let mut rest = turns.trim_start();
    let mut rotation = Rotation::IDENTITY;
    while let Some(letter) = rest.chars().next() {
        let axis = match letter {
            'x' | 'X' => Axis::X,
            'y' | 'Y' => Axis::Y,
            'z' | 'Z' => Axis::Z,
            _ => return Err(DecodeError { expected: "whole-cube turns, as `x y' z2`" }),
        };
        let (digits, after) =
            rest[1..].split_at(rest[1..].bytes().take_while(u8::is_ascii_digit).count());
        let repeats = digits
            .bytes()
            .map(|digit| i32::from(digit - b'0'))
            .reduce(|n, digit| (10 * n + digit) % 4)
            .unwrap_or(1);
        // Web pages and phones turn an apostrophe into its typographic kin.
        let reversed = after.strip_prefix(['\'', '’', '′']);
        rotation = rotation
            .turn_about_world_axis(axis, if reversed.is_some() { repeats } else { -repeats });
        rest = reversed.unwrap_or(after).trim_start();
    }
    Ok(rotation.out_of_frame(Frame::YUp))
}

/// At most two turns that make `rotation`. The identity is the empty text.
#[must_use]
pub fn encode(rotation: Rotation) -> impl fmt::Display {
    let mut spellings = TILTS.into_iter().flat_map(|tilt| SPINS.map(|spin| (tilt, spin)));
    let is_it = |&(tilt, spin): &(&str, &str)| {
        decode(tilt).and_then(|tilt| Ok(tilt.then(decode(spin)?))) == Ok(rotation)
    };
    let (tilt, spin) = spellings.find(is_it).unwrap_or_default();
    fmt::from_fn(move |f| {
        let gap = if tilt.is_empty() || spin.is_empty() { "" } else { " " };
        pad(f, format_args!("{tilt}{gap}{spin}"))
    })
}
