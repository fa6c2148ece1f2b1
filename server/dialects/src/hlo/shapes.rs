//! The dims of HLO's results. The verifier runs these rules on the operands' types, and the shape analysis on all that
//! it knows of them.

use super::in_both;
use super::records::{self, Record, SIDES};
use crate::prelude::*;
use crate::support::demands;
use crate::support::rewriting::mnemonic;
use crate::support::shape_rules::{self as rules, Operation, Shapes, Size, Sizes};

const RULED: &str = "all_reduce batch_norm_grad batch_norm_inference batch_norm_training broadcast cholesky clamp
    collective_broadcast collective_permute concatenate convolution dot dot_general dynamic_broadcast_in_dim dynamic_conv
    dynamic_gather dynamic_iota dynamic_pad dynamic_reshape dynamic_slice dynamic_update_slice fft gather pad real_dynamic_slice
    reduce reduce_window reverse rng scatter select select_and_scatter slice transpose triangular_solve all_to_all";

pub fn register(registry: &mut Registry) {
    let shapes = &mut registry.hooks.shapes;
    shapes.dims.add(&(in_both(RULED) + "chlo.top_k mhlo.topk"), |s, op, result| {
        let contents = |value| rules::known(s.contents(value)?.iter().cloned());
        Inference { ir: s, op, dims: &|value| s.same_as(value), contents: &contents }.result(result)
    });
    shapes.dims_by_trait.push(("HloBroadcasting", |s, op, _| {
        let is_numpy = s.attr(op, "broadcast_dimensions").is_none();
        rules::broadcast(&rules::all_dims(s, s.operands(op)).filter(|_| is_numpy)?, rules::broadcast_size)
    }));
    shapes.contents.add(&in_both("constant"), rules::constant_contents);
    shapes.contents.add(&in_both("reshape"), rules::same_contents);
    shapes.contents.add(&in_both("concatenate"), |s, op, result| {
        (s.result_type(op).rank() == Some(1)).then(|| rules::joined_contents(s, op, result))?
    });
    shapes.contents.add(&in_both("get_dimension_size"), |s, op, _| {
        rules::known([s.dim(s.operand(op, 0), s.int_attr(op, "dimension")?.try_into().ok()?)?])
    });
    shapes.demands.add(&in_both("reshape dynamic_reshape"), demands::same_count);
    shapes.demands.add(&in_both("concatenate"), |s, op| {
        demands::agree_in(s, op, s.operands(op), |dim| Some(dim as i64) != s.int_attr(op, "dimension"))
    });
    shapes.demands.add(&in_both("dot_general"), paired_dims_agree);
    registry.hooks.flows.add(&in_both("if case"), |ir, op| {
        let is_exact =
            |index| analysis::flow::yielded(ir, op, index).is_some_and(|values| values.len() == ir.results(op).len());
        (0..ir.regions(op).len()).all(is_exact).then(|| analysis::flow::from_every_region(ir, op))?
    });
}

fn paired_dims_agree(s: &Shapes, op: Op) -> Check {
    let Some(numbers) = Record::of(s, op, "dot_dimension_numbers") else { return Ok(()) };
    let [lhs, rhs] = ["lhs", "rhs"].map(|side| paired_dims(numbers, side));
    lhs.into_iter()
        .zip(rhs)
        .try_for_each(|(a, b)| demands::agree(s, op, [(s.operand(op, 0), a as usize), (s.operand(op, 1), b as usize)]))
}

/// The batching dims, then the contracting dims, of `lhs` or `rhs`.
pub fn paired_dims(numbers: Record, side: &str) -> Vec<i64> {
    ["batching", "contracting"].iter().flat_map(|role| numbers.list(&format!("{side}_{role}_dimensions"))).collect()
}

pub struct Inference<'a> {
    pub ir: &'a Ir,
    pub op: Op,
    pub dims: &'a dyn Fn(Value) -> Option<Sizes>,
    /// The numbers in a list of indices.
    pub contents: &'a dyn Fn(Value) -> Option<Sizes>,
}

fn at(sizes: &[Option<Size>], index: i64) -> Option<Size> {
    sizes.get(usize::try_from(index).ok()?)?.clone()
}

fn except(sizes: &[Option<Size>], dropped: &[i64]) -> Sizes {
    let dropped: rustc_hash::FxHashSet<i64> = dropped.iter().copied().collect();
    sizes.iter().zip(0..).filter(|(_, index)| !dropped.contains(index)).map(|(size, _)| size.clone()).collect()
}

pub fn fixed(numbers: &[i64]) -> Sizes {
    numbers.iter().map(|&number| (number != DYNAMIC).then(|| number.into())).collect()
}

/// The size after `gaps` elements are put between any two.
fn spread(size: &Size, gaps: &Size) -> Option<Size> {
    let between = match size.as_constant() {
        _ if gaps.as_constant() == Some(0) => 0.into(),
        Some(number) => (number - 1).max(0).into(),
        None => size.minus(&1.into())?.apply(Operation::Max, &0.into())?,
    };
    size.plus(&between.times(gaps)?)
}

impl Inference<'_> {
    fn operand(&self, index: usize) -> Option<Sizes> {
        (self.dims)(*self.ir.operands(self.op).get(index)?)
    }

    /// An attribute, or the operand that a dynamic op has in its place.
    fn list(&self, name: &str) -> Option<Sizes> {
        let Some(value) = self.ir.named(self.op, name) else {
            return self.ir.ints_attr(self.op, name).map(|list| fixed(&list));
        };
        let length = self.ir.ty(value).element_count().and_then(|count| usize::try_from(count).ok());
        (self.contents)(value).or_else(|| Some(vec![None; length.filter(|&count| count <= limits::SHOWN_ELEMENTS)?]))
    }

    /// Sizes that are the same at run time in all the values.
    fn common(&self, values: &[Value]) -> Option<Sizes> {
        let all: Vec<Sizes> = values.iter().filter_map(|&value| (self.dims)(value)).collect();
        let rank = all.iter().map(Vec::len).max()?;
        Some((0..rank as i64).map(|dim| rules::best(all.iter().filter_map(|sizes| at(sizes, dim)))).collect())
    }

    /// `None` if the op has no rule, or not even the rank is known.
    pub fn result(&self, index: usize) -> Option<Sizes> {
        let (ir, op) = (self.ir, self.op);
        let ints = |name| ir.ints_attr(op, name);
        match mnemonic(ir, op) {
            "cholesky" | "reverse" | "dynamic_update_slice" | "select_and_scatter" | "batch_norm_inference" => {
                self.operand(0)
            }
            "all_reduce" | "scatter" | "collective_broadcast" | "collective_permute" => self.operand(index),
            "batch_norm_grad" | "batch_norm_training" => self.operand(index.min(1)),
            "triangular_solve" | "clamp" => self.operand(1),
            "select" => self.common(&ir.operands(op)[1..]),
            "broadcast" => Some([self.list("broadcast_sizes")?, self.operand(0)?].concat()),
            "transpose" => self
                .operand(0)
                .zip(ints("permutation"))
                .map(|(sizes, order)| order.into_iter().map(|dim| at(&sizes, dim)).collect()),
            "dynamic_broadcast_in_dim" => self.list("output_dimensions"),
            "dynamic_iota" | "dynamic_reshape" => self.list("output_shape"),
            "rng" => self.list("shape"),
            "dynamic_slice" => self.list("slice_sizes"),
            "slice" | "real_dynamic_slice" => self.sliced(),
            "pad" | "dynamic_pad" => self.padded(),
            "concatenate" => self.concatenated(),
            "reduce" => Some(except(&self.common(ir.group(op, "inputs"))?, &ints("dimensions")?)),
            "reduce_window" => self.pooled(),
            "dot" => Some([self.operand(0)?.split_last()?.1, self.operand(1)?.get(1..)?].concat()),
            "dot_general" => self.contracted(),
            "convolution" | "dynamic_conv" => self.convolved(),
            "gather" | "dynamic_gather" => self.gathered(),
            "all_to_all" => self.exchanged(index),
            "top_k" | "topk" => Some([self.operand(0)?.split_last()?.1, &fixed(&[ir.int_attr(op, "k")?])].concat()),
            "fft" => {
                let (sizes, length) = (self.operand(0)?, *ints("fft_length")?.last()?);
                let last = match records::case(ir, op, "fft_type")? {
                    "RFFT" => length / 2 + i64::from(length > 0),
                    "IRFFT" => length,
                    _ => return Some(sizes),
                };
                Some([sizes.split_last()?.1, &fixed(&[last])].concat())
            }
            _ => None,
        }
    }

    fn sliced(&self) -> Option<Sizes> {
        let (starts, limits, strides) =
            (self.list("start_indices")?, self.list("limit_indices")?, self.list("strides")?);
        let size = |dim| at(&limits, dim)?.minus(&at(&starts, dim)?)?.apply(Operation::CeilDiv, &at(&strides, dim)?);
        Some((0..starts.len() as i64).map(size).collect())
    }

    fn padded(&self) -> Option<Sizes> {
        let [low, high, interior] = ["edge_padding_low", "edge_padding_high", "interior_padding"]
            .map(|name| self.list(name).unwrap_or_default());
        let size = |(size, dim): (Option<Size>, i64)| {
            Size::sum(&[spread(&size?, &at(&interior, dim)?)?, at(&low, dim)?, at(&high, dim)?])
        };
        Some(self.operand(0)?.into_iter().zip(0..).map(size).collect())
    }

    fn concatenated(&self) -> Option<Sizes> {
        let (inputs, axis) = (self.ir.operands(self.op), self.ir.int_attr(self.op, "dimension")?);
        let lengths: Option<Vec<Size>> = inputs.iter().map(|&input| at(&(self.dims)(input)?, axis)).collect();
        let mut sizes = self.common(inputs)?;
        *sizes.get_mut(axis as usize)? = lengths.and_then(|lengths| Size::sum(&lengths));
        Some(sizes)
    }

    /// How many windows of size `window` fit along the op's window axis `axis`.
    fn windows(&self, size: Size, window: Size, axis: usize, dilations: [&str; 2]) -> Option<Size> {
        let factor = |name| self.ir.ints_attr(self.op, name).and_then(|list| list.get(axis).copied()).unwrap_or(1);
        let gaps = |name| Some(Size::from(factor(name).checked_sub(1)?));
        let padding = match self.ir.named(self.op, "dynamic_padding") {
            Some(value) => (self.contents)(value)?,
            None => self.list("padding").unwrap_or_default(),
        };
        let edge = |side| padding.get(2 * axis + side).cloned().unwrap_or(Some(0.into()));
        let padded = Size::sum(&[spread(&size, &gaps(dilations[0])?)?, edge(0)?, edge(1)?])?;
        let room = padded.minus(&spread(&window, &gaps(dilations[1])?)?)?;
        let count = room.apply(Operation::FloorDiv, &factor("window_strides").into())?.plus(&1.into())?;
        count.apply(Operation::Max, &0.into())
    }

    /// The result of `reduce_window`, and the source of `select_and_scatter`.
    pub fn pooled(&self) -> Option<Sizes> {
        let window = self.list("window_dimensions")?;
        let count = |(axis, size): (usize, Option<Size>)| {
            self.windows(size?, at(&window, axis as i64)?, axis, ["base_dilations", "window_dilations"])
        };
        Some(self.operand(0)?.into_iter().enumerate().map(count).collect())
    }

    fn contracted(&self) -> Option<Sizes> {
        let (numbers, lhs, rhs) =
            (Record::of(self.ir, self.op, "dot_dimension_numbers")?, self.operand(0)?, self.operand(1)?);
        let pairs = numbers.list("lhs_batching_dimensions").into_iter().zip(numbers.list("rhs_batching_dimensions"));
        let batch: Sizes = pairs.map(|(a, b)| rules::best(at(&lhs, a).into_iter().chain(at(&rhs, b)))).collect();
        Some([batch, except(&lhs, &paired_dims(numbers, "lhs")), except(&rhs, &paired_dims(numbers, "rhs"))].concat())
    }

    fn convolved(&self) -> Option<Sizes> {
        let (numbers, lhs, rhs) =
            (Record::of(self.ir, self.op, "dimension_numbers")?, self.operand(0)?, self.operand(1)?);
        let [input, kernel, output] = SIDES.each_ref().map(|side| numbers.layout(side));
        let size = |role: usize| match role {
            0 => {
                at(&lhs, input[0])?.apply(Operation::FloorDiv, &self.ir.int_attr(self.op, "batch_group_count")?.into())
            }
            1 => at(&rhs, kernel[0]),
            _ => self.windows(
                at(&lhs, *input.get(role)?)?,
                at(&rhs, *kernel.get(role)?)?,
                role - 2,
                ["lhs_dilation", "rhs_dilation"],
            ),
        };
        let mut sizes = vec![None; output.len()];
        for (role, &dim) in output.iter().enumerate() {
            *sizes.get_mut(dim as usize)? = size(role);
        }
        Some(sizes)
    }

    fn gathered(&self) -> Option<Sizes> {
        let numbers = Record::of(self.ir, self.op, "dimension_numbers")?;
        let dropped = [numbers.list("collapsed_slice_dims"), numbers.list("operand_batching_dims")].concat();
        let slice = except(&self.list("slice_sizes")?, &dropped);
        let mut batch = except(&self.operand(1)?, &[numbers.number("index_vector_dim")]).into_iter();
        let mut offsets = numbers.list("offset_dims").into_iter().zip(slice).peekable();
        let size =
            |dim: i64| offsets.next_if(|(place, _)| *place == dim).map(|(_, size)| size).or_else(|| batch.next());
        Some((0..).map_while(size).collect())
    }

    fn exchanged(&self, index: usize) -> Option<Sizes> {
        let (mut sizes, count) = (self.operand(index)?, Size::from(self.ir.int_attr(self.op, "split_count")?));
        let split = sizes.get_mut(self.ir.int_attr(self.op, "split_dimension")? as usize)?;
        *split = split.take().and_then(|size| size.apply(Operation::FloorDiv, &count));
        let joined = sizes.get_mut(self.ir.int_attr(self.op, "concat_dimension")? as usize)?;
        *joined = joined.take().and_then(|size| size.times(&count));
        Some(sizes)
    }
}
