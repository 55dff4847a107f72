//! Van der Vorst's BiCGSTAB, preconditioned from the right.

use super::matrix::{Matrix, Side};
use super::multigrid::Multigrid;
use super::sums::{add_multiple, dot};
use crate::memory::{try_collect, try_filled};
use crate::simulate::Error;
use crate::simulate::progress::Reporter;

/// The residual that the method keeps drifts from the true one, so one run lowers it only so far.
const MAX_REDUCTION: f64 = 1e-12;

/// A run ends after so many `iterations` that have not divided the least residual so far by `gain`.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub(super) iterations: u32,
    pub(super) gain: f64,
}

/// A solution whose residual is about `reduction` times `wanted`, or else the best that was met. The
/// caller checks it.
pub(super) fn solve(
    matrix: &Matrix,
    multigrid: &mut Multigrid,
    side: Side,
    wanted: &[f64],
    reduction: f64,
    patience: Patience,
    reporter: &mut Reporter<'_>,
) -> Result<Vec<f64>, Error> {
    let zeros = || try_filled(0.0, matrix.len());
    let (mut solution, mut best) = (zeros()?, zeros()?);
    let (mut direction, mut image) = (zeros()?, zeros()?);
    let (mut step, mut second_image) = (zeros()?, zeros()?);
    let mut residual = try_collect(wanted.iter().copied())?;
    // The usual shadow, the residual, would be a single state, which breaks the method down.
    let shadow = try_collect(
        (1..=matrix.len() as u32).map(|i| f64::from(i.wrapping_mul(0x9E37_79B1) >> 16)),
    )?;
    let goal = side.norm(wanted) * (reduction / 2.0).max(MAX_REDUCTION);
    let (mut rho, mut alpha, mut omega) = (1.0, 1.0, 1.0);
    let (mut least, mut waited) = (f64::INFINITY, 0);
    while waited < patience.iterations {
        reporter.add_work(0, 8 * matrix.len() as u64)?;
        let rho_before = std::mem::replace(&mut rho, dot(&shadow, &residual));
        let beta = rho / rho_before * alpha / omega;
        for ((direction, residual), image) in direction.iter_mut().zip(&residual).zip(&image) {
            *direction = residual + beta * (*direction - omega * image);
        }
        multigrid.apply(matrix, side, &direction, &mut step, reporter)?;
        matrix.multiply(side, &step, &mut image);
        alpha = rho / dot(&shadow, &image);
        add_multiple(&mut solution, alpha, &step);
        add_multiple(&mut residual, -alpha, &image);
        if side.norm(&residual) <= goal {
            return Ok(solution);
        }
        reporter.add_work(0, 8 * matrix.len() as u64)?;

        multigrid.apply(matrix, side, &residual, &mut step, reporter)?;
        matrix.multiply(side, &step, &mut second_image);
        omega = dot(&second_image, &residual) / dot(&second_image, &second_image);
        add_multiple(&mut solution, omega, &step);
        add_multiple(&mut residual, -omega, &second_image);
        reporter.add_work(0, 8 * matrix.len() as u64)?;
        match side.norm(&residual) {
            size if size <= goal => return Ok(solution),
            f64::INFINITY => break,
            size if size < least / patience.gain => {
                best.copy_from_slice(&solution);
                (least, waited) = (size, 0);
            }
            _ => waited += 1,
        }
    }
    Ok(best)
}
