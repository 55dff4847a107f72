//! Numbers as other tools print them: in any brackets, in rows or not, named or not.

use std::ops::Range;

use super::FormError;
use super::names::{check_call, without_assignment};
use crate::text::{is_quote, is_separator, plain, quoted};

/// Settings that NumPy and PyTorch print after an array's numbers.
const SETTINGS: [&str; 5] = ["dtype", "device", "requires_grad", "grad_fn", "shape"];

/// What a printed value holds.
#[derive(Debug, Default)]
pub(super) struct Printed {
    pub(super) numbers: Vec<f64>,
    /// What stood before each number that is a named part, such as the `w` of `w=1`.
    pub(super) labels: Vec<char>,
    /// The names before its brackets, such as `array`, the outermost first.
    pub(super) names: Vec<String>,
    /// The names of whole vectors, such as the `X` of Godot's `X: (1, 0, 0)`.
    pub(super) vectors: Vec<char>,
    /// Whether a number was written with pi.
    pub(super) has_pi: bool,
    pub(super) has_commas: bool,
    pub(super) has_semicolons: bool,
    /// Each pair of brackets, in the order in which they close.
    pub(super) brackets: Vec<Bracket>,
    /// How many numbers each innermost pair of brackets holds, if that is more than one.
    groups: Vec<usize>,
    /// How many stand between each two line breaks or semicolons.
    lines: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct Bracket {
    pub(super) opening: char,
    /// The place in `names` of the name before it.
    pub(super) name: Option<usize>,
    /// The numbers inside it.
    pub(super) numbers: Range<usize>,
}

impl Printed {
    pub(super) fn read(text: &str) -> Result<Self, FormError> {
        // `glm::mat3` is one name, and DICOM writes backslashes between numbers.
        let text: String = text.chars().filter_map(plain).collect();
        let text = text.replace("::", ".").replace('\\', " ");
        // MATLAB and Julia transpose with a mark that is otherwise one of a pair of quotation marks.
        if text.matches('\'').count() % 2 == 1 && (text.contains("]'") || text.contains(")'")) {
            return Err(FormError::Transposed);
        }
        let (has_commas, has_semicolons) =
            (text.contains(','), text.trim_end().trim_end_matches(';').contains(';'));
        let mut printed = Self { has_commas, has_semicolons, ..Self::default() };
        // An NRRD header has `none` for an axis that is not in space.
        let text = without_assignment(&text).trim();
        let mut rest = text.strip_prefix("none").or(text.strip_suffix("none")).unwrap_or(text);
        let mut open: Vec<Bracket> = Vec::new();
        let mut names_placed = 0;
        // Where the current line began, and where the brackets did that are open and hold no others.
        let mut line_start = 0;
        let mut group_starts: Vec<Option<usize>> = Vec::new();
        while let Some(c) = rest.chars().next() {
            let count = printed.numbers.len();
            match c {
                '(' | '[' | '{' | '<' => {
                    let name = (names_placed < printed.names.len()).then_some(names_placed);
                    names_placed = printed.names.len();
                    open.push(Bracket { opening: c, name, numbers: count..count });
                    group_starts.push(Some(count));
                }
                ')' | ']' | '}' | '>' => {
                    let closed = open.pop().map(|bracket| Bracket {
                        numbers: bracket.numbers.start..count,
                        ..bracket
                    });
                    printed.brackets.extend(closed);
                    if let Some(len @ 2..) = group_starts.pop().flatten().map(|start| count - start)
                    {
                        printed.groups.push(len);
                        group_starts.fill(None);
                    }
                }
                '\n' | ';' => printed.end_line(&mut line_start),
                _ if is_gap(c) => {}
                _ => {
                    rest = printed.take_token(rest)?;
                    continue;
                }
            }
            rest = &rest[c.len_utf8()..];
        }
        printed.end_line(&mut line_start);
        Ok(printed)
    }

    fn end_line(&mut self, start: &mut usize) {
        let len = self.numbers.len() - std::mem::replace(start, self.numbers.len());
        self.lines.extend((len > 0).then_some(len));
    }

    /// Takes a number, a label, a name or a setting from the start of `text`, and gives the rest.
    fn take_token<'a>(&mut self, text: &'a str) -> Result<&'a str, FormError> {
        if let Some((angle, rest)) = multiple_of_pi(text) {
            self.numbers.push(angle);
            self.has_pi = true;
            return Ok(rest);
        }
        if let Some(rest) = text
            .strip_prefix("new ")
            .filter(|rest| rest.trim_start().starts_with(char::is_alphabetic))
        {
            return Ok(rest);
        }
        let ends = |c: char| is_gap(c) || "()[]{}<>=:".contains(c);
        let (token, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
        let next = rest.trim_start_matches(|c: char| c == ' ' || is_quote(c));
        if let (&[name @ (b'X'..=b'Z' | b'O')], Some(value)) =
            (token.as_bytes(), next.strip_prefix(':'))
            && value.trim_start().starts_with('(')
        {
            self.vectors.push(name.into());
            return Ok(value);
        }
        if let Some(value) = next.strip_prefix(['=', ':']) {
            match token.to_ascii_lowercase().as_bytes() {
                &[label @ b'w'..=b'z'] if self.labels.len() == self.numbers.len() => {
                    self.labels.push(label.into())
                }
                [b'w'..=b'z'] => return Err(FormError::Labels),
                _ if SETTINGS.contains(&token) => return Ok(after_setting(value)),
                _ => return Err(FormError::NotANumber(quoted(&text[..text.len() - value.len()]))),
            }
            return Ok(value);
        }
        // Blender has the size between the name and the bracket.
        let next = ["3x3 ", "4x4 "].iter().find_map(|size| next.strip_prefix(size)).unwrap_or(next);
        match token.parse::<f64>() {
            Ok(number) if number.is_finite() => self.numbers.push(number),
            Err(_)
                if token.starts_with(char::is_alphabetic) && next.starts_with(['(', '[', '{']) =>
            {
                check_call(token)?;
                self.names.push(token.into());
                return Ok(next);
            }
            _ => return Err(FormError::NotANumber(quoted(token))),
        }
        Ok(rest)
    }

    /// The lengths of the rows that brackets mark, or else line breaks or semicolons.
    pub(super) fn rows(&self) -> &[usize] {
        if self.groups.len() > 1 { &self.groups } else { &self.lines }
    }

    pub(super) const fn has_inner_brackets(&self) -> bool {
        self.groups.len() > 1
    }

    /// Exactly `N` numbers without labels.
    pub(super) fn exactly<const N: usize>(
        &self,
        expected: &'static str,
    ) -> Result<[f64; N], FormError> {
        if !self.labels.is_empty() || !self.vectors.is_empty() {
            return Err(FormError::Labels);
        }
        self.numbers[..]
            .try_into()
            .map_err(|_| FormError::Count { found: self.numbers.len(), expected })
    }
}

/// An angle such as `pi`, `-pi/2`, `3*pi/2` or `M_PI / 2` at the start of `text`, and the rest.
fn multiple_of_pi(text: &str) -> Option<(f64, &str)> {
    let (mut angle, mut rest) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let (mut divides, mut count_of_pi) = (false, 0);
    loop {
        let ends = |c: char| !c.is_alphanumeric() && !"._".contains(c);
        let (factor, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        // `np.pi` and `Math.PI` end as `pi` does.
        let name = factor.rsplit('.').next()?.to_lowercase();
        let is_pi = ["pi", "m_pi", "π"].contains(&name.as_str()) && !divides;
        let factor = if is_pi { std::f64::consts::PI } else { factor.parse().ok()? };
        angle = if divides { angle / factor } else { angle * factor };
        count_of_pi += u32::from(is_pi);
        let Some(more) = after.trim_start_matches(' ').strip_prefix(['*', '/']) else {
            return (count_of_pi == 1 && angle.is_finite()).then_some((angle, after));
        };
        divides = after.trim_start().starts_with('/');
        rest = more.trim_start_matches(' ');
    }
}

const fn is_gap(c: char) -> bool {
    is_separator(c) || is_quote(c)
}

/// What follows a setting's value, which ends at a comma or a bracket that is not its own.
fn after_setting(text: &str) -> &str {
    let mut depth = 0;
    let end = text.find(|c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth < 0 || depth == 0 && c == ','
    });
    &text[end.unwrap_or(text.len())..]
}
