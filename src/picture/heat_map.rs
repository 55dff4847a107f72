//! A maze whose cells are coloured by a figure, and the scale of those colours.

use std::io::{self, Write};

use super::page::{Anchor, Page, percent, short};
use super::svg::{INK, MARGIN, Point, Square, square};
use crate::board::Position;
use crate::job::simulate::{Map, MapKind};

/// A map is about this wide and high, within the bounds on a cell's side.
const MAP_SIDE: f64 = 640.0;
const SCALE_WIDTH: f64 = 360.0;
const SCALE_STEPS: u32 = 60;
/// A scale of visits spans as many powers of ten as the visits do, within these bounds.
const DECADES: (f64, f64) = (1.0, 8.0);

/// Colours at equal distances, which grow darker all the way.
const BLUES: &[[u8; 3]] = &[[0xFF, 0xFF, 0xFF], [0x00, 0x72, 0xB2]];
const YELLOW_TO_NAVY: &[[u8; 3]] = &[
    [0xFD, 0xF6, 0xC3],
    [0xB5, 0xDF, 0x8F],
    [0x3F, 0xB3, 0xAC],
    [0x1F, 0x6F, 0xB5],
    [0x1B, 0x1F, 0x63],
];

/// How a figure becomes a heat from 0 to 1.
#[derive(Clone, Copy)]
enum Scale {
    /// By the square root, so that one crowded goal does not leave all else white.
    Shares { most: f64 },
    /// By the logarithm.
    Visits { most: f64, decades: f64 },
}

impl Scale {
    fn of(map: &Map) -> Self {
        let figures = || map.cells.cells().iter().flatten().copied().filter(|&figure| figure > 0.0);
        let most = figures().reduce(f64::max).unwrap_or(1.0);
        let spanned = (most / figures().fold(most, f64::min)).log10();
        match map.kind {
            MapKind::Ends | MapKind::Time => Self::Shares { most },
            MapKind::Visits | MapKind::Replay(_) => {
                Self::Visits { most, decades: spanned.clamp(DECADES.0, DECADES.1) }
            }
        }
    }

    fn heat(self, figure: f64) -> f64 {
        match self {
            Self::Shares { most } => (figure / most).sqrt(),
            Self::Visits { most, decades } => (1.0 + (figure / most).log10() / decades).max(0.0),
        }
    }

    fn colour(self, heat: f64) -> String {
        let stops = if matches!(self, Self::Shares { .. }) { BLUES } else { YELLOW_TO_NAVY };
        let place = heat * (stops.len() - 1) as f64;
        let before = (place as usize).min(stops.len() - 2);
        let [red, green, blue] = [0, 1, 2].map(|part| {
            let [from, to] = [before, before + 1].map(|stop| f64::from(stops[stop][part]));
            (from + (to - from) * (place - before as f64)).round() as u8
        });
        format!("#{red:02X}{green:02X}{blue:02X}")
    }

    fn spelled(self, figure: f64) -> String {
        if matches!(self, Self::Shares { .. }) { percent(figure) } else { short(figure) }
    }

    /// The figures that the scale names.
    fn ticks(self) -> Vec<f64> {
        match self {
            Self::Shares { most } => vec![0.0, most / 16.0, most / 4.0, most * 0.5625, most],
            Self::Visits { most, decades } => {
                let least = most / 10_f64.powf(decades);
                let powers = least.log10().floor() as i32..=most.log10().floor() as i32;
                let times: &[f64] = if decades < 2.5 { &[1.0, 2.0, 5.0] } else { &[1.0] };
                let round = powers
                    .flat_map(|power| times.iter().map(move |times| times * 10_f64.powi(power)));
                let is_clear_of_the_ends = |&tick: &f64| (0.1..0.9).contains(&self.heat(tick));
                [least]
                    .into_iter()
                    .chain(round.filter(is_clear_of_the_ends))
                    .chain([most])
                    .collect()
            }
        }
    }
}

impl Page {
    pub(super) fn heat_map(&mut self, map: &Map) -> io::Result<()> {
        let (cells, scale, top) = (&map.cells, Scale::of(map), self.bottom + MARGIN);
        let side = (MAP_SIDE / cells.height().max(cells.width()) as f64).floor().clamp(4.0, 56.0);
        let corner = |at: Position| (MARGIN + side * at.column as f64, top + side * at.row as f64);
        for position in cells.positions() {
            match cells[position] {
                Some(figure) => self.cell(position, corner(position), side, figure, scale)?,
                None => square(&mut self.body, Square::Wall, corner(position), side)?,
            }
        }
        if let MapKind::Replay([start, end]) = map.kind {
            for ((x, y), colour) in [(corner(start), "#E69F00"), (corner(end), "#D5003C")] {
                writeln!(
                    self.body,
                    r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="none" stroke="{colour}" stroke-width="3"/>"#
                )?;
            }
        }
        self.right = self.right.max(MARGIN + side * cells.width() as f64);
        self.bottom = top + side * cells.height() as f64;
        self.line(match map.kind {
            MapKind::Ends => "Where the games end. Walls are grey.",
            MapKind::Time => {
                "The share of its time that a game spends on each cell. Walls are grey."
            }
            MapKind::Visits => "Mean visits in one game. White is none, and walls are grey.",
            MapKind::Replay(_) => {
                "Visits. White is none, and walls are grey. The start is orange, the end red."
            }
        })?;
        self.scale(scale)
    }

    fn cell(
        &mut self,
        position: Position,
        (x, y): Point,
        side: f64,
        figure: f64,
        scale: Scale,
    ) -> io::Result<()> {
        let (heat, spelled) = (scale.heat(figure), scale.spelled(figure));
        let fill = if figure > 0.0 { scale.colour(heat) } else { "#FFFFFF".into() };
        writeln!(
            self.body,
            r##"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{fill}" stroke="#B8BCC4" stroke-width="{}"><title>{position}: {spelled}</title></rect>"##,
            if side < 12.0 { 0 } else { 1 },
        )?;
        if side >= 40.0 {
            let ink = if heat > 0.7 { "white" } else { "black" };
            let (x, y) = (x + side / 2.0, y + side / 2.0 + 4.0);
            writeln!(
                self.body,
                r#"<text x="{x}" y="{y}" font-size="11" fill="{ink}">{spelled}</text>"#
            )?;
        }
        Ok(())
    }

    fn scale(&mut self, scale: Scale) -> io::Result<()> {
        let (left, top, width) =
            (2.0 * MARGIN, self.bottom + 8.0, SCALE_WIDTH / f64::from(SCALE_STEPS));
        for step in (0..SCALE_STEPS).map(f64::from) {
            let colour = scale.colour((step + 0.5) / f64::from(SCALE_STEPS));
            self.rectangle((left + width * step, top), (width, 12.0), &colour)?;
        }
        for tick in scale.ticks() {
            let x = left + SCALE_WIDTH * scale.heat(tick);
            self.rule((x, top), (x, top + 16.0), INK)?;
            self.label((x, top + 28.0), Anchor::Middle, &scale.spelled(tick))?;
        }
        self.right = self.right.max(left + SCALE_WIDTH + 2.0 * MARGIN);
        self.bottom = top + 28.0;
        Ok(())
    }
}
