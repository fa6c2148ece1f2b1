//! The dims of convolutions and pools, which count the places of a window.

use super::inference::{Inference, at, spread};
use crate::hlo::records::Record;
use analysis::shapes::{Operation, Size, Sizes};
use ods::Defined;
use ops::stablehlo::{Convolution, DynamicConv, ReduceWindow};

/// The attributes that dilate an op's input and its window.
struct Dilations {
    input: &'static str,
    window: &'static str,
}

const OF_POOL: Dilations = Dilations { input: ReduceWindow::BASE_DILATIONS, window: ReduceWindow::WINDOW_DILATIONS };
const OF_CONVOLUTION: Dilations = Dilations { input: Convolution::LHS_DILATION, window: Convolution::RHS_DILATION };

/// The result of `reduce_window`, and the source of `select_and_scatter`.
pub fn pool(inference: &Inference) -> Option<Sizes> {
    let window = inference.list(ReduceWindow::WINDOW_DIMENSIONS)?;

    let count = |(axis, size): (usize, Option<Size>)| {
        window_count(inference, axis, &size?, &at(&window, axis as i64)?, &OF_POOL)
    };
    Some(inference.operand_dims(0)?.into_iter().enumerate().map(count).collect())
}

pub fn convolution(inference: &Inference) -> Option<Sizes> {
    let Inference { ir, op, .. } = *inference;
    let [input_layout, kernel_layout, output_layout] = Record::of(ir, op, Convolution::DIMENSION_NUMBERS)?.layouts();
    let input = inference.operand_dims(0)?;
    let kernel = inference.operand_dims(1)?;

    // Each layout lists the batch or the output features, then the other features, then the spatial dims.
    let size_at = |position: usize| match position {
        0 => {
            let group_count = ir.int_attr(op, Convolution::BATCH_GROUP_COUNT)?;
            at(&input, input_layout[0])?.apply(Operation::FloorDiv, &group_count.into())
        }
        1 => at(&kernel, kernel_layout[0]),
        _ => {
            let size = at(&input, *input_layout.get(position)?)?;
            let window = at(&kernel, *kernel_layout.get(position)?)?;
            window_count(inference, position - 2, &size, &window, &OF_CONVOLUTION)
        }
    };

    let mut sizes = vec![None; output_layout.len()];
    for (position, &dim) in output_layout.iter().enumerate() {
        *sizes.get_mut(dim as usize)? = size_at(position);
    }
    Some(sizes)
}

/// How many windows fit along one of the window's axes.
fn window_count(inference: &Inference, axis: usize, size: &Size, window: &Size, dilations: &Dilations) -> Option<Size> {
    let Inference { ir, op, .. } = *inference;
    let factor = |name: &str| ir.ints_attr(op, name).and_then(|list| list.get(axis).copied()).unwrap_or(1);

    let padding = match ir.named(op, DynamicConv::DYNAMIC_PADDING) {
        Some(operand) => (inference.contents)(operand)?,
        None => inference.list(Convolution::PADDING).unwrap_or_default(),
    };
    let edge = |side: usize| padding.get(2 * axis + side).cloned().unwrap_or(Some(0.into()));

    let axis = Axis {
        stride: factor(Convolution::WINDOW_STRIDES).into(),
        input_dilation: factor(dilations.input).into(),
        window_dilation: factor(dilations.window).into(),
        padding: edge(0)?.plus(&edge(1)?)?,
    };
    axis.window_count(size, window)
}

/// How a window moves along one dim.
pub struct Axis {
    pub stride: Size,
    pub input_dilation: Size,
    pub window_dilation: Size,
    /// At both edges together.
    pub padding: Size,
}

impl Axis {
    pub fn window_count(&self, size: &Size, window: &Size) -> Option<Size> {
        let dilated = |size: &Size, dilation: &Size| spread(size, &dilation.minus(&1.into())?);

        let padded = dilated(size, &self.input_dilation)?.plus(&self.padding)?;
        let room = padded.minus(&dilated(window, &self.window_dilation)?)?;
        let steps = room.apply(Operation::FloorDiv, &self.stride)?;

        steps.plus(&1.into())?.apply(Operation::Max, &0.into())
    }
}
