//! Users' text as cells of CSV.

/// An apostrophe in front keeps a spreadsheet from running a label as a formula.
pub(super) fn as_text(label: &str) -> String {
    let is_number = label.parse::<f64>().is_ok_and(f64::is_finite);
    if label.starts_with(['+', '-', '@']) && !is_number {
        format!("'{label}")
    } else {
        label.to_owned()
    }
}

pub(super) fn quoted(cell: &str) -> String {
    if cell.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell.to_owned()
    }
}
