//! What the name of a named op implies: its indexing maps and the formula in its body.

use super::formula::{ADD, Binary, Formula, MAX_SIGNED, MAX_UNSIGNED, MIN_SIGNED, MIN_UNSIGNED};
use super::operands::indexed_dims;
use ir::{AffineExpr, AffineMap, Attrs, Type};
use ops::linalg::{self, Contract, Conv2dNhwcHwcf, Elementwise, Fill, FillRng2d};

/// The loops that index the two inputs and the output. `a+b` is a window: `a * stride + b * dilation`.
type Layout = [&'static str; 3];

/// The ops that add up the products of their two inputs.
const PRODUCTS: &[(&str, Layout)] = &[
    (linalg::BatchMatmul::NAME, ["0 1 3", "0 3 2", "0 1 2"]),
    (linalg::BatchMatvec::NAME, ["0 1 2", "0 2", "0 1"]),
    (linalg::BatchMmt4d::NAME, ["0 1 3 4 6", "0 2 3 5 6", "0 1 2 4 5"]),
    (linalg::BatchReduceMatmul::NAME, ["0 1 3", "0 3 2", "1 2"]),
    (linalg::BatchVecmat::NAME, ["0 2", "0 2 1", "0 1"]),
    (linalg::Conv1d::NAME, ["0+1", "1", "0"]),
    (linalg::Conv1dNcwFcw::NAME, ["0 3 2+4", "1 3 4", "0 1 2"]),
    (linalg::Conv1dNwcWcf::NAME, ["0 1+3 4", "3 4 2", "0 1 2"]),
    (linalg::Conv2d::NAME, ["0+2 1+3", "2 3", "0 1"]),
    (linalg::Conv2dNchwFchw::NAME, ["0 4 2+5 3+6", "1 4 5 6", "0 1 2 3"]),
    (linalg::Conv2dNgchwFgchw::NAME, ["0 1 5 3+6 4+7", "2 1 5 6 7", "0 1 2 3 4"]),
    (linalg::Conv2dNgchwGfchw::NAME, ["0 1 5 3+6 4+7", "1 2 5 6 7", "0 1 2 3 4"]),
    (linalg::Conv2dNhwcFhwc::NAME, ["0 1+4 2+5 6", "3 4 5 6", "0 1 2 3"]),
    (linalg::Conv2dNhwcHwcf::NAME, ["0 1+4 2+5 6", "4 5 6 3", "0 1 2 3"]),
    (linalg::Conv2dNhwgcGfhwc::NAME, ["0 1+5 2+6 3 7", "3 4 5 6 7", "0 1 2 3 4"]),
    (linalg::Conv3d::NAME, ["0+3 1+4 2+5", "3 4 5", "0 1 2"]),
    (linalg::Conv3dNcdhwFcdhw::NAME, ["0 5 2+6 3+7 4+8", "1 5 6 7 8", "0 1 2 3 4"]),
    (linalg::Conv3dNdhwcDhwcf::NAME, ["0 1+5 2+6 3+7 8", "5 6 7 8 4", "0 1 2 3 4"]),
    (linalg::DepthwiseConv1dNcwCw::NAME, ["0 2 1+3", "2 3", "0 2 1"]),
    (linalg::DepthwiseConv1dNwcWc::NAME, ["0 1+3 2", "3 2", "0 1 2"]),
    (linalg::DepthwiseConv1dNwcWcm::NAME, ["0 1+4 2", "4 2 3", "0 1 2 3"]),
    (linalg::DepthwiseConv2dNchwChw::NAME, ["0 3 1+4 2+5", "3 4 5", "0 3 1 2"]),
    (linalg::DepthwiseConv2dNhwcHwc::NAME, ["0 1+4 2+5 3", "4 5 3", "0 1 2 3"]),
    (linalg::DepthwiseConv2dNhwcHwcm::NAME, ["0 1+5 2+6 3", "5 6 3 4", "0 1 2 3 4"]),
    (linalg::DepthwiseConv3dNcdhwCdhw::NAME, ["0 7 1+4 2+5 3+6", "7 4 5 6", "0 7 1 2 3"]),
    (linalg::DepthwiseConv3dNdhwcDhwc::NAME, ["0 1+4 2+5 3+6 7", "4 5 6 7", "0 1 2 3 7"]),
    (linalg::DepthwiseConv3dNdhwcDhwcm::NAME, ["0 1+5 2+6 3+7 8", "5 6 7 8 4", "0 1 2 3 8 4"]),
    (linalg::Dot::NAME, ["0", "0", ""]),
    (linalg::Matmul::NAME, ["0 2", "2 1", "0 1"]),
    (linalg::Matvec::NAME, ["0 1", "1", "0"]),
    (linalg::Mmt4d::NAME, ["0 2 3 5", "1 2 4 5", "0 1 3 4"]),
    (linalg::Vecmat::NAME, ["1", "1 0", "0"]),
];

/// Each op that takes two zero points, with the op whose layout it has.
const QUANTIZED: &[(&str, &str)] = &[
    (linalg::QuantizedBatchMatmul::NAME, linalg::BatchMatmul::NAME),
    (linalg::QuantizedMatmul::NAME, linalg::Matmul::NAME),
    (linalg::Conv2dNchwFchwQ::NAME, linalg::Conv2dNchwFchw::NAME),
    (linalg::Conv2dNgchwGfchwQ::NAME, linalg::Conv2dNgchwGfchw::NAME),
    (linalg::Conv2dNhwcFhwcQ::NAME, linalg::Conv2dNhwcFhwc::NAME),
    (linalg::Conv2dNhwcHwcfQ::NAME, linalg::Conv2dNhwcHwcf::NAME),
    (linalg::Conv2dNhwgcGfhwcQ::NAME, linalg::Conv2dNhwgcGfhwc::NAME),
    (linalg::Conv3dNdhwcDhwcfQ::NAME, linalg::Conv3dNdhwcDhwcf::NAME),
    (linalg::DepthwiseConv2dNhwcHwcQ::NAME, linalg::DepthwiseConv2dNhwcHwc::NAME),
    (linalg::DepthwiseConv2dNhwcHwcmQ::NAME, linalg::DepthwiseConv2dNhwcHwcm::NAME),
];

const POOLING_NCHW: Layout = ["0 1 2+4 3+5", "4 5", "0 1 2 3"];
const POOLING_NCW: Layout = ["0 1 2+3", "3", "0 1 2"];
const POOLING_NDHWC: Layout = ["0 1+5 2+6 3+7 4", "5 6 7", "0 1 2 3 4"];
const POOLING_NHWC: Layout = ["0 1+4 2+5 3", "4 5", "0 1 2 3"];
const POOLING_NWC: Layout = ["0 1+3 2", "3", "0 1 2"];

const POOLINGS: &[(&str, Layout, &Binary)] = &[
    (linalg::PoolingNchwMax::NAME, POOLING_NCHW, &MAX_SIGNED),
    (linalg::PoolingNchwSum::NAME, POOLING_NCHW, &ADD),
    (linalg::PoolingNcwMax::NAME, POOLING_NCW, &MAX_SIGNED),
    (linalg::PoolingNcwSum::NAME, POOLING_NCW, &ADD),
    (linalg::PoolingNdhwcMax::NAME, POOLING_NDHWC, &MAX_SIGNED),
    (linalg::PoolingNdhwcMin::NAME, POOLING_NDHWC, &MIN_SIGNED),
    (linalg::PoolingNdhwcSum::NAME, POOLING_NDHWC, &ADD),
    (linalg::PoolingNhwcMax::NAME, POOLING_NHWC, &MAX_SIGNED),
    (linalg::PoolingNhwcMaxUnsigned::NAME, POOLING_NHWC, &MAX_UNSIGNED),
    (linalg::PoolingNhwcMin::NAME, POOLING_NHWC, &MIN_SIGNED),
    (linalg::PoolingNhwcMinUnsigned::NAME, POOLING_NHWC, &MIN_UNSIGNED),
    (linalg::PoolingNhwcSum::NAME, POOLING_NHWC, &ADD),
    (linalg::PoolingNwcMax::NAME, POOLING_NWC, &MAX_SIGNED),
    (linalg::PoolingNwcMaxUnsigned::NAME, POOLING_NWC, &MAX_UNSIGNED),
    (linalg::PoolingNwcMin::NAME, POOLING_NWC, &MIN_SIGNED),
    (linalg::PoolingNwcMinUnsigned::NAME, POOLING_NWC, &MIN_UNSIGNED),
    (linalg::PoolingNwcSum::NAME, POOLING_NWC, &ADD),
];

/// Each op with the `kind` of `linalg.elementwise` that computes the same.
const ELEMENTWISE: &[(&str, &str)] = &[
    (linalg::Abs::NAME, "abs"),
    (linalg::Add::NAME, "add"),
    (linalg::Ceil::NAME, "ceil"),
    (linalg::Div::NAME, "div"),
    (linalg::DivUnsigned::NAME, "div_unsigned"),
    (linalg::Erf::NAME, "erf"),
    (linalg::Exp::NAME, "exp"),
    (linalg::Floor::NAME, "floor"),
    (linalg::Log::NAME, "log"),
    (linalg::Max::NAME, "max_signed"),
    (linalg::Min::NAME, "min_signed"),
    (linalg::Mul::NAME, "mul"),
    (linalg::Negf::NAME, "negf"),
    (linalg::Powf::NAME, "powf"),
    (linalg::Reciprocal::NAME, "reciprocal"),
    (linalg::Round::NAME, "round"),
    (linalg::Rsqrt::NAME, "rsqrt"),
    (linalg::Select::NAME, "select"),
    (linalg::Sqrt::NAME, "sqrt"),
    (linalg::Square::NAME, "square"),
    (linalg::Sub::NAME, "sub"),
    (linalg::Tanh::NAME, "tanh"),
];

const OTHERS: &[(&str, Formula)] = &[
    (Contract::NAME, Formula::MultiplyAdd),
    (linalg::Copy::NAME, Formula::Cast),
    (Fill::NAME, Formula::Identity),
    (FillRng2d::NAME, Formula::Random),
];

/// The names of all named ops.
pub fn names() -> Vec<&'static str> {
    let mut names = vec![Elementwise::NAME];
    names.extend(PRODUCTS.iter().map(|&(name, _)| name));
    names.extend(QUANTIZED.iter().chain(ELEMENTWISE).map(|&(name, _)| name));
    names.extend(POOLINGS.iter().map(|&(name, ..)| name));
    names.extend(OTHERS.iter().map(|&(name, _)| name));
    names
}

fn lookup<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(own, _)| *own == name).map(|&(_, entry)| entry)
}

fn pooling(name: &str) -> Option<(Layout, &'static Binary)> {
    POOLINGS.iter().find(|(own, ..)| *own == name).map(|&(_, layout, function)| (layout, function))
}

pub fn formula(name: &str, attrs: &Attrs) -> Option<Formula> {
    if name == Elementwise::NAME {
        return Formula::of_kind(attrs.get(Elementwise::KIND)?.as_enum()?);
    }

    lookup(OTHERS, name)
        .or_else(|| Formula::of_kind(lookup(ELEMENTWISE, name)?))
        .or_else(|| lookup(PRODUCTS, name).map(|_| Formula::MultiplyAdd))
        .or_else(|| lookup(QUANTIZED, name).map(|_| Formula::MultiplyAddWithZeroPoints))
        .or_else(|| pooling(name).map(|(_, function)| Formula::Pool(function)))
}

/// The maps of a named op that gives none of its own. `operands` holds the types of its inputs, then of its output.
pub fn default_maps(name: &str, attrs: &Attrs, operands: &[Type]) -> Option<Vec<AffineMap>> {
    if let Some(layout) = lookup(PRODUCTS, name).or_else(|| Some(pooling(name)?.0)) {
        return maps_of_layout(layout, attrs);
    }

    if let Some(unquantized) = lookup(QUANTIZED, name) {
        let mut maps = default_maps(unquantized, attrs, operands)?;
        let output = maps.pop()?;
        let zero_point = AffineMap::new(output.dims, 0, []);
        maps.extend([zero_point.clone(), zero_point, output]);
        return Some(maps);
    }

    if name == Contract::NAME {
        return None;
    }
    elementwise_maps(name, formula(name, attrs)?.input_count(), operands)
}

/// One loop for each dim of the output. An input without dims is the same at every index.
fn elementwise_maps(name: &str, input_count: usize, operands: &[Type]) -> Option<Vec<AffineMap>> {
    let rank = if name == FillRng2d::NAME { 2 } else { indexed_dims(*operands.last()?).len() };

    let mut maps = Vec::new();
    for input in 0..input_count {
        let is_scalar = match name {
            Fill::NAME | FillRng2d::NAME => true,
            Elementwise::NAME => false,
            _ => operands.get(input).is_some_and(|&ty| indexed_dims(ty).is_empty()),
        };
        maps.push(if is_scalar { AffineMap::new(rank, 0, []) } else { AffineMap::identity(rank) });
    }

    maps.push(AffineMap::identity(rank));
    Some(maps)
}

fn maps_of_layout(layout: Layout, attrs: &Attrs) -> Option<Vec<AffineMap>> {
    let last_loop = layout.iter().flat_map(|map| map.chars()).filter_map(|digit| digit.to_digit(10)).max()?;
    layout.iter().map(|spelling| spelt_map(spelling, last_loop as usize + 1, attrs)).collect()
}

fn spelt_map(spelling: &str, loop_count: usize, attrs: &Attrs) -> Option<AffineMap> {
    let dim = |digit: &str| digit.parse().ok().map(AffineExpr::Dim);
    let mut results = Vec::new();
    let mut window = 0;

    for result in spelling.split_whitespace() {
        let Some((position, offset)) = result.split_once('+') else {
            results.push(dim(result)?);
            continue;
        };

        let stride = window_factor(attrs, Conv2dNhwcHwcf::STRIDES, window)?;
        let dilation = window_factor(attrs, Conv2dNhwcHwcf::DILATIONS, window)?;
        results.push(dim(position)? * stride + dim(offset)? * dilation);
        window += 1;
    }

    Some(AffineMap::new(loop_count, 0, results))
}

/// The stride or the dilation of a window, which is 1 by default.
fn window_factor(attrs: &Attrs, name: &str, window: usize) -> Option<AffineExpr> {
    let factor = match attrs.get(name) {
        Some(factors) => *factors.to_ints()?.get(window)?,
        None => 1,
    };
    Some(AffineExpr::Constant(factor))
}
