//! `orient`: one orientation, in every form.

use std::io::{self, Write};

use super::json::Object;
use super::{Error, Fault, Form, Front, Key, Labels, Named};
use crate::group::Symmetry;
use crate::interop::Frame;
use crate::text::orientation::Spelling;

/// Which orientation is this?
#[derive(Debug)]
pub struct Question<'a> {
    pub form: Form,
    pub value: &'a str,
    pub frame: Option<Frame>,
    pub die: &'a Labels,
    pub snap: bool,
}

#[derive(Debug)]
pub struct Answer<'a> {
    question: &'a Question<'a>,
    pub symmetry: Symmetry,
    snapped_degrees: Option<f64>,
    spelling: Spelling<'a>,
}

impl Question<'_> {
    pub fn answer(&self) -> Result<Answer<'_>, Error> {
        let spelling = Spelling { die: self.die, frame: self.frame.unwrap_or_default() };
        let (symmetry, snapped_degrees) = spelling
            .read(self.form, self.value, self.snap)
            .map_err(|error| Fault::Form(self.form, self.value.into(), error))?;
        Ok(Answer { question: self, symmetry, snapped_degrees, spelling })
    }
}

impl Answer<'_> {
    /// What whoever wants the form `to`, or all forms, should know.
    pub fn notes(&self, to: Option<Form>, front: Front) -> Vec<String> {
        let snapped =
            self.snapped_degrees.map(|degrees| format!("snapped by {degrees:.2} degrees"));
        let mut notes = Vec::from_iter(snapped);
        let from = self.question.form;
        // A full description holds forms of both kinds.
        let to = to.unwrap_or(if from.follows_frame() { Form::Godot } else { Form::Matrix });
        for (numbers, other) in [(from, to), (to, from)] {
            if let Some(frame) = other.foreign_frame()
                && numbers.follows_frame()
                && self.question.frame.is_none()
            {
                notes.push(format!(
                    "{} is in z-up axes here; for the axes that {} uses, add {} {}",
                    numbers.name(),
                    other.name(),
                    front.spell(Key::Frame),
                    frame.name()
                ));
            }
        }
        notes
    }

    pub fn text(&self, form: Form) -> Result<String, Error> {
        let Question { form: from, value, .. } = *self.question;
        self.spelling
            .text(form, self.symmetry)
            .map_err(|error| Fault::Form(from, value.into(), error).into())
    }

    /// The name and text of each thing that `symmetry` has.
    pub fn describe(&self, symmetry: Symmetry) -> impl Iterator<Item = (&'static str, String)> {
        self.spelling.texts(symmetry).into_iter().filter_map(|(name, text)| Some((name, text?)))
    }

    pub fn write_json<W: Write>(&self, object: Object<'_, W>) -> io::Result<()> {
        add_fields(object, self.spelling, self.symmetry)?.end()
    }
}

/// A mirror image's `rotation` is the one that follows its flip.
pub(super) fn add_fields<'o, W: Write>(
    mut object: Object<'o, W>,
    spelling: Spelling<'_>,
    symmetry: Symmetry,
) -> io::Result<Object<'o, W>> {
    for form in Form::all() {
        if let Ok(value) = spelling.value(form, symmetry) {
            object = object.field(form.name(), value)?;
        }
    }
    object = object.field("mirrored", symmetry.is_mirrored())?;
    if symmetry.is_mirrored() {
        let rotation = Object::new(object.key("rotation")?);
        add_fields(rotation, spelling, symmetry.rotation().into())?.close()?;
        return object.field("flip", "x");
    }
    let turn = spelling.turn(symmetry.rotation());
    turn.into_iter().try_fold(object, |object, (name, value)| object.field(name, value))
}
