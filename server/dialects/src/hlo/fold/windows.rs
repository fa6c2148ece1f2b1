//! Where the window of a convolution or a pool lies in its input.

use ir::Op;
use ods::Ir;
use ops::stablehlo::{Convolution, ReduceWindow};

/// An axis that a list leaves out has the neutral entry.
pub struct Window {
    strides: Vec<i64>,
    /// The amounts before and after each axis.
    pub padding: Vec<i64>,
    input_dilations: Vec<i64>,
    window_dilations: Vec<i64>,
}

impl Window {
    pub fn of(ir: &Ir, op: Op) -> Window {
        let list = |names: &[&str]| names.iter().find_map(|name| ir.ints_attr(op, name)).unwrap_or_default();

        Window {
            strides: list(&[ReduceWindow::WINDOW_STRIDES]),
            padding: list(&[ReduceWindow::PADDING]),
            input_dilations: list(&[ReduceWindow::BASE_DILATIONS, Convolution::LHS_DILATION]),
            window_dilations: list(&[ReduceWindow::WINDOW_DILATIONS, Convolution::RHS_DILATION]),
        }
    }

    /// The index in an input of that `size`, for an offset in the window of the result's `index`. `None` in the padding
    /// and in the holes of a dilation.
    pub fn origin(&self, axis: usize, index: i64, offset: i64, size: i64) -> Option<i64> {
        let factor = |list: &[i64]| list.get(axis).copied().unwrap_or(1);
        let start = index.checked_mul(factor(&self.strides))?.checked_sub(*self.padding.get(2 * axis).unwrap_or(&0))?;
        let dilated = start.checked_add(offset.checked_mul(factor(&self.window_dilations))?)?;

        let dilation = factor(&self.input_dilations);
        (dilated >= 0 && dilated.checked_rem(dilation)? == 0 && dilated / dilation < size).then(|| dilated / dilation)
    }
}
