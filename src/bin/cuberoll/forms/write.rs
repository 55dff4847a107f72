//! From an orientation to its value in each form.

use std::io::{self, Write};

use clap::ValueEnum;
use cuberoll::interop::{axcodes, cubing, godot, luanti, vox};
use cuberoll::nalgebra::UnitQuaternion;
use cuberoll::{Face, Rolls, Rotation, Symmetry};
use serde_json::{Value, json};

use super::{Form, Forms};
use crate::json::{self, Object};
use crate::labels;

impl Forms<'_> {
    /// A spelling that reads back.
    pub fn text(self, form: Form, symmetry: Symmetry) -> Result<String, String> {
        match form {
            Form::Faces => self.identifying_faces(unmirrored(form, symmetry)?),
            _ => Ok(flattened(&self.value(form, symmetry)?)),
        }
    }

    fn value(self, form: Form, symmetry: Symmetry) -> Result<Value, String> {
        let rotation = unmirrored(form, symmetry);
        Ok(match form {
            Form::Matrix => json!(symmetry.into_frame(self.frame).matrix()),
            Form::Vox => json!(vox::encode(symmetry)),
            Form::Axcodes => json!(axcodes::encode(symmetry)),
            Form::Index => json!(rotation?.index()),
            Form::Rolls => json!(Rolls::from(rotation?.shortest_rolls())),
            Form::Faces => json!(json::faces(self.die.each_ref().rotated(rotation?))),
            Form::Quat => json!(
                UnitQuaternion::<f64>::from(rotation?.into_frame(self.frame)).coords.as_slice()
            ),
            Form::Godot => json!(godot::encode(rotation?)),
            Form::Luanti => json!(luanti::encode(rotation?)),
            Form::Cubing => json!(cubing::encode(rotation?).to_string()),
        })
    }

    /// Top and south, unless labels repeat and only another pair tells the orientation.
    fn identifying_faces(self, rotation: Rotation) -> Result<String, String> {
        let turned = self.die.each_ref().rotated(rotation);
        let mut pairs = Face::ALL
            .into_iter()
            .flat_map(|a| Face::ALL.map(|b| [a, b].map(|face| (face, turned[face].clone()))));
        let [(a, first), (b, second)] = pairs
            .find(|pair| labels::only_pose(self.die, pair).is_some())
            .ok_or("no two faces of this die identify the orientation")?;
        Ok(format!("{a}={first},{b}={second}"))
    }

    fn turn(self, rotation: Rotation) -> [(&'static str, Value); 3] {
        let axis = rotation.into_frame(self.frame).axis();
        [
            ("axis", json!(axis)),
            ("angle", json!(rotation.angle_degrees())),
            ("order", json!(rotation.order())),
        ]
    }

    /// The name and text of every form, then of the axis, the angle and the order. The text is
    /// `None` where `symmetry` has no such thing.
    pub fn texts(self, symmetry: Symmetry) -> Vec<(String, Option<String>)> {
        let forms = Form::value_variants()
            .iter()
            .map(|&form| (form.to_string(), self.text(form, symmetry).ok()));
        let turn = self.turn(symmetry.rotation()).map(|(name, value)| {
            (
                name.to_owned(),
                (!symmetry.is_mirrored() && !value.is_null()).then(|| flattened(&value)),
            )
        });
        forms.chain(turn).collect()
    }

    /// Adds the same as JSON fields. A mirror image's `rotation` is the one that follows its flip.
    pub fn add_fields<'o, W: Write>(
        self,
        mut object: Object<'o, W>,
        symmetry: Symmetry,
    ) -> io::Result<Object<'o, W>> {
        for &form in Form::value_variants() {
            if let Ok(value) = self.value(form, symmetry) {
                object = object.field(&form.to_string(), value)?;
            }
        }
        object = object.field("mirrored", symmetry.is_mirrored())?;
        if symmetry.is_mirrored() {
            let rotation = Object::new(object.key("rotation")?);
            self.add_fields(rotation, symmetry.rotation().into())?.close()?;
            return object.field("flip", "x");
        }
        self.turn(symmetry.rotation())
            .into_iter()
            .try_fold(object, |object, (name, value)| object.field(name, value))
    }
}

fn unmirrored(form: Form, symmetry: Symmetry) -> Result<Rotation, String> {
    symmetry.try_into().map_err(|_| {
        format!("a mirror image has no `{form}` form; it converts to matrix, vox and axcodes")
    })
}

/// Nested lists as one list with commas, and whole floats without a point.
fn flattened(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(flattened).collect::<Vec<String>>().join(","),
        Value::String(text) => text.clone(),
        _ => value.as_f64().unwrap_or_default().to_string(),
    }
}
