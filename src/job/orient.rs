//! `orient`: one orientation, in every form.

use std::io::{self, Write};

use serde_json::Value;

use super::json::Object;
use super::{Error, Fault, Form, Front, Key, Labels, Named};
use crate::group::Symmetry;
use crate::interop::Frame;
use crate::interop::euler::Order;
use crate::text::orientation::{FormError, Reading, Spelling};

/// Which orientation do these values come to?
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// In time order.
    pub values: &'a [(Form, String)],
    pub inverse: bool,
    pub snap: bool,
    pub frame: Option<Frame>,
    pub euler: Order,
    pub die: &'a Labels,
}

#[derive(Debug)]
pub struct Answer<'a> {
    question: Question<'a>,
    pub symmetry: Symmetry,
    readings: Vec<Reading>,
    spelling: Spelling<'a>,
}

impl<'a> Question<'a> {
    pub fn answer(self) -> Result<Answer<'a>, Error> {
        let implied = || self.values.iter().find_map(|(form, value)| form.implied_frame(value));
        let frame = self.frame.or_else(implied).unwrap_or_default();
        let spelling = Spelling { die: self.die, frame, euler: self.euler };
        let read = |(form, value): &(Form, String)| {
            spelling
                .read(*form, value, self.snap)
                .map_err(|error| Fault::Form(Some((*form, value.clone())), error))
        };
        let readings = self.values.iter().map(read).collect::<Result<Vec<Reading>, Fault>>()?;
        let total =
            readings.iter().fold(Symmetry::IDENTITY, |total, reading| total.then(reading.symmetry));
        let symmetry = if self.inverse { total.inverse() } else { total };
        Ok(Answer { question: self, symmetry, readings, spelling })
    }
}

impl Answer<'_> {
    /// The same options, for another orientation.
    #[must_use]
    pub fn of(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// What whoever wants the form `to`, or all forms, should know.
    pub fn notes(&self, to: Option<Form>, front: Front) -> Vec<String> {
        let mut notes = Vec::new();
        for reading in &self.readings {
            if reading.is_by_columns {
                notes.push(
                    "read the matrix by columns, since only its last column is 0 0 0 1".into(),
                );
            }
            notes.extend(
                reading.snapped_degrees.map(|degrees| format!("snapped by {degrees:.2} degrees")),
            );
        }
        if self.question.frame.is_none() {
            self.note_frames(to, front, &mut notes);
        }
        notes
    }

    /// Warns of the easy mistake of taking the default frame for another system's own.
    fn note_frames(&self, to: Option<Form>, front: Front, notes: &mut Vec<String>) {
        let given: Vec<Form> = self.question.values.iter().map(|&(form, _)| form).collect();
        // A full description holds forms of both kinds.
        let shown = to.unwrap_or(if given.iter().any(|form| form.follows_frame()) {
            Form::Godot
        } else {
            Form::Matrix
        });
        let forms = || given.iter().copied().chain([shown]);
        let foreign = forms().find_map(|form| {
            Some((form, form.foreign_frame().filter(|&own| own != self.spelling.frame)?))
        });
        if let (Some(numbers), Some((other, frame))) =
            (forms().find(|form| form.follows_frame()), foreign)
        {
            notes.push(format!(
                "{} is in {} axes here; for the axes that {} uses, add {} {}",
                numbers.name(),
                self.spelling.frame.name(),
                other.name(),
                front.spell(Key::Frame),
                frame.name()
            ));
        }
        let is_in_ras = given.contains(&Form::Matrix) && self.spelling.frame == Frame::ZUp;
        if is_in_ras && to.is_none_or(|to| to == Form::Axcodes) {
            notes.push("axcodes takes the matrix in RAS terms, as NIfTI has it; one from ITK or DICOM needs `itk:`".into());
        }
    }

    pub fn text(&self, form: Form) -> Result<String, Error> {
        self.spelling.text(form, self.symmetry).map_err(unwritten)
    }

    pub fn value(&self, form: Form) -> Result<Value, Error> {
        self.spelling.value(form, self.symmetry).map_err(unwritten)
    }

    /// The name and text of each thing that the orientation has, in two parts: what the first
    /// release printed, which keeps its place, and the rest.
    pub fn describe(&self, symmetry: Symmetry) -> [Vec<(&'static str, String)>; 2] {
        self.spelling
            .texts(symmetry)
            .map(|part| part.into_iter().filter_map(|(name, text)| Some((name, text?))).collect())
    }

    pub fn write_json<W: Write>(&self, object: Object<'_, W>) -> io::Result<()> {
        add_fields(object, self.spelling, self.symmetry)?.end()
    }
}

fn unwritten(error: FormError) -> Error {
    Fault::Form(None, error).into()
}

/// A mirror image's `rotation` is the one that follows its flip.
pub(super) fn add_fields<'o, W: Write>(
    object: Object<'o, W>,
    spelling: Spelling<'_>,
    symmetry: Symmetry,
) -> io::Result<Object<'o, W>> {
    let add_forms = |object: Object<'o, W>, forms: &[Form]| {
        forms.iter().try_fold(object, |object, &form| {
            object.optional(form.name(), spelling.value(form, symmetry).ok())
        })
    };
    let mut object = add_forms(object, &Form::FIRST)?.field("mirrored", symmetry.is_mirrored())?;
    if symmetry.is_mirrored() {
        let rotation = Object::new(object.key("rotation")?);
        add_fields(rotation, spelling, symmetry.rotation().into())?.close()?;
        object = object.field("flip", "x")?;
    } else {
        let turn = spelling.turn(symmetry.rotation());
        object =
            turn.into_iter().try_fold(object, |object, (name, value)| object.field(name, value))?;
    }
    add_forms(object, &Form::LATER)
}
