use std::io::{self, Write};

use cuberoll::{Face, Roll, Rotation};

use crate::args::{self, Format};
use crate::draw;
use crate::forms::Forms;
use crate::json::{Map, Object};
use crate::report::Failure;

const ROLL_NAMES: [&str; 4] = ["east", "west", "north", "south"];
/// What fits on a terminal.
const TEXT_COLUMNS: [&str; 9] = [
    "index",
    "top",
    "south",
    "next_east",
    "next_west",
    "next_north",
    "next_south",
    "rolls",
    "matrix",
];

pub fn run(args: &args::Table, out: &mut impl Write) -> Result<(), Failure> {
    let forms = Forms { die: &args.die, frame: args.frame };
    Ok(match args.format {
        Format::Json => write_json(out, forms),
        Format::Csv => cells(forms, as_csv_text).iter().try_for_each(|row| {
            writeln!(
                out,
                "{}",
                row.iter().map(|cell| quoted(cell)).collect::<Vec<String>>().join(",")
            )
        }),
        Format::Text => {
            let rows = cells(forms, str::to_owned);
            let columns: Vec<usize> = TEXT_COLUMNS
                .iter()
                .filter_map(|name| rows[0].iter().position(|header| header == name))
                .collect();
            draw::columns(
                out,
                &rows
                    .iter()
                    .map(|row| columns.iter().map(|&i| row[i].clone()).collect())
                    .collect::<Vec<_>>(),
            )
        }
    }?)
}

fn next(rotation: Rotation) -> [(&'static str, u8); 4] {
    Roll::ALL.map(|roll| (ROLL_NAMES[roll as usize], rotation.roll(roll).index()))
}

fn write_json(out: &mut impl Write, forms: Forms<'_>) -> io::Result<()> {
    for rotation in Rotation::ALL {
        out.write_all(if rotation == Rotation::IDENTITY { b"[\n" } else { b",\n" })?;
        forms
            .add_fields(Object::new(out), rotation.into())?
            .field("next", Map(next(rotation)))?
            .close()?;
    }
    out.write_all(b"\n]\n")
}

/// The header and a row for each orientation, with the user's labels passed through `label`.
fn cells(forms: Forms<'_>, label: fn(&str) -> String) -> Vec<Vec<String>> {
    let named = |rotation: Rotation| -> (Vec<String>, Vec<String>) {
        let texts = forms
            .texts(rotation.into())
            .into_iter()
            .map(|(name, text)| (name, text.unwrap_or_default()));
        let next = next(rotation).map(|(name, index)| (format!("next_{name}"), index.to_string()));
        let faces =
            Face::ALL.map(|face| (face.to_string(), label(&forms.die[rotation.face_at(face)])));
        texts.chain(next).chain(faces).unzip()
    };
    [named(Rotation::IDENTITY).0]
        .into_iter()
        .chain(Rotation::ALL.map(|rotation| named(rotation).1))
        .collect()
}

/// An apostrophe in front keeps a spreadsheet from running a label as a formula.
fn as_csv_text(label: &str) -> String {
    let is_number = label.parse::<f64>().is_ok_and(f64::is_finite);
    if label.starts_with(['+', '-', '@']) && !is_number {
        format!("'{label}")
    } else {
        label.to_owned()
    }
}

fn quoted(cell: &str) -> String {
    if cell.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell.to_owned()
    }
}
