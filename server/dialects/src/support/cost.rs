//! How many floating-point operations an op performs, and how often it runs its regions.
//!
//! Arithmetic and functions such as `exp` count once for each element, and a multiply-add counts twice. Comparing,
//! selecting, converting and moving count nothing.

use super::index_list::{self, Mixed};
use crate::hlo::records::Record;
use crate::linalg::structured;
use analysis::shapes::{Operation, Shapes, Size};
use ir::{AffineMap, DYNAMIC, Op, Traits, Type, Value};
use ods::{Defined, Ir, TypedOp};
use ops::{affine, bufferization, math, scf, stablehlo, tensor, tosa, vector};

pub enum Cost {
    /// So many operations. Whatever regions the op has are not counted.
    Operations(Size),
    /// Its regions run so many times.
    Repeats(Size),
    /// One of its regions runs.
    Chooses,
    /// Its regions run a number of times that we cannot tell.
    RepeatsUnknown,
    UnknownDims,
    NoRule,
}

/// Dialects whose ops without regions only move data or steer control.
const MOVING_DIALECTS: &str = "affine bufferization builtin cf flow func hal index memref ml_program scf shape \
    stream tensor torch_c ub util";

/// Ops of other dialects that do no arithmetic, by their name without its dialect.
const MOVING_OPS: &str = "argmax bitcast bitcast_convert broadcast broadcast_in_dim cast cmpf compare compressstore \
    concat concatenate const constant convert create dynamic_broadcast_in_dim dynamic_gather dynamic_iota dynamic_pad \
    dynamic_reshape dynamic_slice dynamic_update_slice equal expandload extf extract extract_strided_slice \
    extractelement extractvalue fcmp fpext fptosi fptoui fptrunc from_elements gather get_dimension_size \
    get_tuple_element greater greater_equal identity im imag insert insert_strided_slice insertelement insertvalue iota \
    is_finite load maskedload maskedstore mlir.constant mlir.poison mlir.undef optimization_barrier pack pad print re \
    real real_dynamic_slice reshape reverse scatter select shape_cast shuffle sitofp slice sort store tile \
    to_elements transfer_read transfer_write transpose truncf tuple uitofp unpack";

/// Ops with one operation for each element of the result, whose traits do not say so.
const ELEMENTWISE_OPS: &str = "llvm.fadd llvm.fsub llvm.fmul llvm.fdiv llvm.frem llvm.fneg mhlo.clamp \
    stablehlo.clamp tosa.mul";
const ELEMENTWISE_PREFIXES: [&str; 4] = ["arith.", "math.", "complex.", "chlo.broadcast_"];
const ELEMENTWISE_TRAITS: [&str; 2] = ["TosaElementwiseOperator", "SameOperandsAndResultShape"];

/// PyTorch's ops of those two kinds, by the name that their overloads share.
const MOVING_ATEN_OPS: &str = "_unsafe_view cat clone contiguous detach embedding eq expand fill flatten gather ge gt \
    index index_put index_select le lt masked_fill ne permute repeat reshape select size slice squeeze t to transpose \
    unsqueeze view where";
const ELEMENTWISE_ATEN_OPS: &str = "abs add cos div erf exp gelu log mul neg pow reciprocal relu rsqrt sigmoid silu \
    sin sqrt sub tanh";

/// Each element of the result sums over the last dim of the first operand.
const MATRIX_PRODUCTS: &str = "tosa.matmul stablehlo.dot mhlo.dot onnx.MatMul tt.dot torch.aten.mm torch.aten.bmm \
    torch.aten.matmul torch.aten.linear";

const MULTIPLY_ADDS: [&str; 4] = [math::Fma::NAME, vector::Fma::NAME, "llvm.intr.fma", "llvm.intr.fmuladd"];

/// Ops with one operation for each element of their first operand.
const REDUCTIONS: [&str; 6] = [
    tosa::ReduceSum::NAME,
    tosa::ReduceProduct::NAME,
    tosa::ReduceMax::NAME,
    tosa::ReduceMin::NAME,
    vector::Reduction::NAME,
    vector::MultiReduction::NAME,
];

const CHOICES: [&[&str]; 6] = [
    scf::If::NAMES,
    scf::IndexSwitch::NAMES,
    affine::If::NAMES,
    tosa::CondIf::NAMES,
    stablehlo::If::NAMES,
    stablehlo::Case::NAMES,
];

fn lists(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|listed| listed == name)
}

fn lists_aten(names: &str, name: &str) -> bool {
    let overload = name.strip_prefix("torch.aten.");
    overload.and_then(|overload| overload.split('.').next()).is_some_and(|name| lists(names, name))
}

/// The dims and element type of a dialect's type that has them, as `!torch.vtensor<[2,3],f32>` does.
pub fn dialect_shape(ty: Type) -> Option<(&'static [i64], Type)> {
    let dims = ty.param("shape")?.as_dense_array()?;
    Some((dims, ty.type_param("elementType").unwrap_or(Type::unknown())))
}

pub fn element_type(ty: Type) -> Type {
    dialect_shape(ty).map_or(ty.element(), |(_, element)| element)
}

/// Whether the op's result only gives a shape, and takes no memory until something is written to it.
pub fn holds_no_elements(ir: &Ir, op: Op) -> bool {
    ir.is(op, tensor::Empty::NAME)
}

/// Whether the op's result is its operand under another type.
pub fn only_retypes(ir: &Ir, op: Op) -> bool {
    let name = ir.name(op);
    name.starts_with("torch_c.") || [tensor::Cast::NAME, bufferization::ToTensor::NAME].contains(&name)
}

/// Empty for a scalar.
fn dims(shapes: &Shapes, value: Value) -> Option<Vec<Size>> {
    let ty = shapes.ty(value);
    if ty.is_scalable() {
        return None;
    }

    match dialect_shape(ty).map(|(dims, _)| dims).or(ty.dims().filter(|dims| !dims.contains(&DYNAMIC))) {
        Some(stated) => stated.iter().map(|&dim| (dim >= 0).then(|| dim.into())).collect(),
        None if ty.shaped().is_none() => Some(Vec::new()),
        None => Some(shapes.dims(value)?.iter().map(|size| shapes.traced(size)).collect()),
    }
}

pub fn element_count(shapes: &Shapes, value: Value) -> Option<Size> {
    Size::product(&dims(shapes, value)?)
}

/// An op, with the questions that the rules ask of it.
#[derive(Clone, Copy)]
struct Counted<'a, 'ir> {
    shapes: &'a Shapes<'ir>,
    op: Op,
}

impl Counted<'_, '_> {
    fn operand_dims(self, index: usize) -> Option<Vec<Size>> {
        dims(self.shapes, *self.shapes.operands(self.op).get(index)?)
    }

    fn input_elements(self) -> Option<Size> {
        Size::product(&self.operand_dims(0)?)
    }

    fn result_elements(self) -> Option<Size> {
        element_count(self.shapes, *self.shapes.results(self.op).first()?)
    }

    /// The elements of the result, times those of the window that the attribute gives.
    fn windows(self, attribute: &str) -> Option<Size> {
        let window: Vec<Size> = self.shapes.ints_attr(self.op, attribute)?.into_iter().map(Size::from).collect();
        self.result_elements()?.times(&Size::product(&window)?)
    }

    /// `count` sums, each of a product for every position in those dims of the operand that `is_summed` picks.
    fn sums(self, count: Size, operand: usize, is_summed: impl Fn(usize, usize) -> bool) -> Option<Size> {
        let dims = self.operand_dims(operand)?;
        let summed = dims.iter().enumerate().filter(|&(dim, _)| is_summed(dim, dims.len())).map(|(_, size)| size);

        Size::product(summed)?.times(&count)?.times(&2.into())
    }

    /// `None` if the op is no product or convolution, and `Some(None)` if its dims are not known.
    fn product(self, name: &str) -> Option<Option<Size>> {
        let per_result =
            |operand, is_summed: &dyn Fn(usize, usize) -> bool| self.sums(self.result_elements()?, operand, is_summed);

        Some(match name {
            _ if lists(MATRIX_PRODUCTS, name) => per_result(0, &|dim, rank| dim + 1 == rank),
            tosa::Conv2d::NAME | tosa::Conv3d::NAME => per_result(1, &|dim, _| dim > 0),
            tosa::DepthwiseConv2d::NAME => per_result(1, &|dim, _| dim < 2),
            tosa::TransposeConv2d::NAME => {
                self.input_elements().and_then(|count| self.sums(count, 1, |dim, rank| dim + 1 < rank))
            }
            _ if stablehlo::DotGeneral::NAMES.contains(&name) => {
                let numbers = Record::of(self.shapes, self.op, stablehlo::DotGeneral::DOT_DIMENSION_NUMBERS)?;
                let [left, _] = numbers.paired_dims();
                per_result(0, &|dim, _| left.contracting.contains(&(dim as i64)))
            }
            _ if [stablehlo::Convolution::NAMES, stablehlo::DynamicConv::NAMES].concat().contains(&name) => {
                let numbers = Record::of(self.shapes, self.op, stablehlo::Convolution::DIMENSION_NUMBERS)?;
                let [_, kernel, _] = numbers.layouts();
                per_result(1, &|dim, _| dim as i64 != kernel[0])
            }
            _ => return None,
        })
    }

    fn index(self, value: Value) -> Size {
        let constant = self.shapes.folder.index(value).map(Size::from);
        constant.unwrap_or_else(|| self.shapes.traced(&self.shapes.index(value)))
    }

    fn indices(self, group: &str) -> Vec<Size> {
        self.shapes.group(self.op, group).iter().map(|&value| self.index(value)).collect()
    }

    fn mixed(self, numbers: &str, values: &str) -> Option<Vec<Size>> {
        let size = |entry: Mixed| entry.as_static().map(Size::from).or_else(|| Some(self.index(entry.as_dynamic()?)));
        index_list::mixed(self.shapes, self.op, numbers, values)?.into_iter().map(size).collect()
    }

    fn applied(self, map: &AffineMap, inputs: &[Size]) -> Option<Vec<Size>> {
        map.results.iter().map(|result| Size::of_affine(result, map.dims, inputs)).collect()
    }

    fn structured_trips(self) -> Option<Size> {
        let loops = structured::dims_by_loop(&structured::indexing_maps(self.shapes, self.op)?);
        let size_of = |dims: &Vec<structured::OperandDim>| {
            let sizes = dims.iter().filter_map(|at| self.operand_dims(at.operand)?.get(at.dim).cloned());
            sizes.min_by_key(|size| size.leaves().len())
        };

        Size::product(&loops.iter().map(size_of).collect::<Option<Vec<_>>>()?)
    }

    fn affine_for_trips(self, for_loop: affine::For) -> Option<Size> {
        let ir = self.shapes;
        let lower = self.applied(for_loop.lower_bound_map(ir)?, &self.indices(affine::For::LOWER_BOUND_OPERANDS))?;
        let upper = self.applied(for_loop.upper_bound_map(ir)?, &self.indices(affine::For::UPPER_BOUND_OPERANDS))?;

        trips(&lower, &upper, &[for_loop.step(ir)?.into()])
    }

    fn affine_parallel_trips(self, parallel: affine::Parallel) -> Option<Size> {
        let ir = self.shapes;
        let lower_map = parallel.lower_bounds_map(ir)?;
        let inputs: Vec<Size> = ir.operands(self.op).iter().map(|&value| self.index(value)).collect();
        let (lower_inputs, upper_inputs) = inputs.split_at_checked(lower_map.dims + lower_map.symbols)?;

        let steps: Vec<Size> = parallel.steps(ir)?.into_iter().map(Size::from).collect();
        let upper = self.applied(parallel.upper_bounds_map(ir)?, upper_inputs)?;
        trips(&self.applied(lower_map, lower_inputs)?, &upper, &steps)
    }

    fn region_runs(self, name: &str) -> Option<Size> {
        let ir = self.shapes;

        match name {
            _ if structured::is_structured(ir, self.op) => self.structured_trips(),
            scf::For::NAME | scf::Parallel::NAME => {
                let groups = [scf::For::LOWER_BOUND, scf::For::UPPER_BOUND, scf::For::STEP];
                let [lower, upper, steps] = groups.map(|group| self.indices(group));
                trips(&lower, &upper, &steps)
            }
            scf::Forall::NAME => {
                let [lower, upper, steps] = crate::scf::FORALL_BOUNDS.map(|(attr, group)| self.mixed(attr, group));
                trips(&lower?, &upper?, &steps?)
            }
            affine::For::NAME => self.affine_for_trips(affine::For::cast(ir, self.op)?),
            affine::Parallel::NAME => self.affine_parallel_trips(affine::Parallel::cast(ir, self.op)?),
            tensor::Generate::NAME => self.result_elements(),
            scf::ExecuteRegion::NAME | scf::Reduce::NAME | vector::Mask::NAME => Some(1.into()),
            _ if stablehlo::Reduce::NAMES.contains(&name) => self.input_elements(),
            _ if [stablehlo::Map::NAMES, stablehlo::AllReduce::NAMES].concat().contains(&name) => {
                self.result_elements()
            }
            _ if stablehlo::ReduceWindow::NAMES.contains(&name) => {
                self.windows(stablehlo::ReduceWindow::WINDOW_DIMENSIONS)
            }
            _ if stablehlo::Scatter::NAMES.contains(&name) => element_count(ir, *ir.operands(self.op).last()?),
            _ => None,
        }
    }

    /// Whether a float, or a value whose type we cannot look into, goes in or comes out.
    fn may_touch_floats(self) -> bool {
        let may_be_float = |&value: &Value| {
            let element = element_type(self.shapes.ty(value));
            element.is_float() || element.complex_element().is_some() || element.is_unknown()
        };
        self.shapes.operands(self.op).iter().chain(self.shapes.results(self.op)).any(may_be_float)
    }

    fn only_moves(self, name: &str) -> bool {
        let (dialect, mnemonic) = name.split_once('.').unwrap_or_default();
        let has_no_input = self.shapes.operands(self.op).is_empty();

        has_no_input
            || self.shapes.has(self.op, Traits::CONSTANT | Traits::TERMINATOR)
            || lists(MOVING_DIALECTS, dialect)
            || lists(MOVING_OPS, mnemonic)
            || lists_aten(MOVING_ATEN_OPS, name)
    }

    fn is_elementwise(self, name: &str) -> bool {
        ELEMENTWISE_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            || lists(ELEMENTWISE_OPS, name)
            || lists_aten(ELEMENTWISE_ATEN_OPS, name)
            || self.shapes.has(self.op, Traits::ELEMENTWISE)
            || ELEMENTWISE_TRAITS.iter().any(|name| self.shapes.has_trait(self.op, name))
    }
}

/// Of nested loops, with one entry for each in every list.
fn trips(lower: &[Size], upper: &[Size], steps: &[Size]) -> Option<Size> {
    if lower.len() != steps.len() || upper.len() != steps.len() {
        return None;
    }

    let mut product = Size::from(1);
    for ((lower, upper), step) in lower.iter().zip(upper).zip(steps) {
        let count = upper.minus(lower)?.apply(Operation::CeilDiv, step)?;
        product = product.times(&count.as_constant().map_or(count, |count| count.max(0).into()))?;
    }
    Some(product)
}

/// For a valid op that is no call.
pub fn cost(shapes: &Shapes, op: Op) -> Cost {
    let counted = Counted { shapes, op };
    let name = shapes.name(op);

    if CHOICES.iter().any(|names| names.contains(&name)) {
        return Cost::Chooses;
    }
    if !shapes.regions(op).is_empty() {
        return counted.region_runs(name).map_or(Cost::RepeatsUnknown, Cost::Repeats);
    }
    if !counted.may_touch_floats() || counted.only_moves(name) {
        return Cost::Operations(0.into());
    }

    let operations = match name {
        _ if MULTIPLY_ADDS.contains(&name) => counted.result_elements().and_then(|count| count.times(&2.into())),
        _ if REDUCTIONS.contains(&name) => counted.input_elements(),
        tosa::MaxPool2d::NAME | tosa::AvgPool2d::NAME => counted.windows(tosa::MaxPool2d::KERNEL),
        _ if counted.is_elementwise(name) => counted.result_elements(),
        _ => match counted.product(name) {
            Some(operations) => operations,
            None => return Cost::NoRule,
        },
    };
    operations.map_or(Cost::UnknownDims, Cost::Operations)
}
