//! A result as people see it: charts, curves and a map, whatever they are drawn with.

mod chart;
mod computed;
mod curves;
mod map;
mod sampled;

pub use chart::{Bar, Chart};
pub use curves::{Curve, Curves, Panel};
pub use map::{Map, MapKind};

/// A result's sections begin with what was asked for.
#[derive(Debug)]
pub struct Report {
    pub headline: String,
    pub sections: Vec<Section>,
}

#[derive(Debug)]
pub enum Section {
    Chart(Chart),
    Series(Curves),
}
