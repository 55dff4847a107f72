//! The serde forms. They are stored formats, and reading one always validates it.

use core::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::die::Die;
use crate::group::{Face, Motion, Roll, Rotation, RotationSet, Symmetry, SymmetrySet};
#[cfg(feature = "std")]
use crate::voxel::Shape;
use crate::voxel::{FaceMask, NeighbourMask, Placement};

macro_rules! as_number {
    ($type:ident, $number:ty, $to:ident, $from:ident, $form:literal) => {
        #[doc = concat!("As ", $form, ".")]
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.$to().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let number = <$number>::deserialize(deserializer)?;
                Self::$from(number).ok_or_else(|| {
                    D::Error::invalid_value(Unexpected::Unsigned(number.into()), &$form)
                })
            }
        }
    };
}

as_number!(Rotation, u8, index, from_index, "an index from 0 to 23");
as_number!(Symmetry, u8, index, from_index, "an index from 0 to 47");
as_number!(RotationSet, u32, bits, from_bits, "a mask of 24 bits");
as_number!(SymmetrySet, u64, bits, from_bits, "a mask of 48 bits");
as_number!(FaceMask, u8, bits, from_bits, "a mask of 6 bits");
as_number!(NeighbourMask, u32, bits, from_bits, "a mask of 27 bits");

struct Text<T, Fault>(fn(&str) -> Result<T, Fault>);

impl<T, Fault: fmt::Display> Visitor<'_> for Text<T, Fault> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        (self.0)(text).map_err(E::custom)
    }
}

macro_rules! as_text {
    ($type:ty, $parse:expr) => {
        /// As the string that `Display` writes.
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_string(Text($parse))
            }
        }
    };
}

as_text!(Face, Face::from_name);
as_text!(Roll, str::parse);
#[cfg(feature = "std")]
as_text!(crate::stream::Rolls, str::parse);

/// As a pair: the six labels at rest, in [`Face`] order, and the orientation.
impl<T: Serialize> Serialize for Die<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let at_rest = self.each_ref().rotated(self.orientation().inverse());
        (at_rest.faces(), self.orientation()).serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Die<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer)
            .map(|(labels, orientation)| Self::new(labels).rotated(orientation))
    }
}

/// As a pair: the rotation and the offset.
impl Serialize for Motion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.rotation(), self.offset()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Motion {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(rotation, offset)| Self::new(rotation, offset))
    }
}

/// As a pair: the symmetry and the offset.
impl Serialize for Placement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.symmetry(), self.offset()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Placement {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Deserialize::deserialize(deserializer).map(|(symmetry, offset)| Self::new(symmetry, offset))
    }
}

/// As the list of its [`cells`](Shape::cells).
#[cfg(feature = "std")]
impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.cells().serialize(serializer)
    }
}

/// From any list of cells that [`Shape::new`] takes.
#[cfg(feature = "std")]
impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::<[i32; 3]>::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("two cells are 2^31 or more apart along an axis"))
    }
}
