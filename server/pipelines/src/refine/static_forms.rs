//! Replaces StableHLO's dynamic ops by their static twins, which are the ones that XLA compiles.

use super::Knowledge;
use super::retype::Refiner;
use crate::dead::erase_if_dead;
use analysis::effects;
use dialects::hlo::custom_calls::{ASSERTION, RANDOM_BITS, REDUCE_WINDOW, SHAPE_OPERANDS, TOP_K};
use dialects::support::rewriting::ensure;
use ir::{Attr, Dense, Op, Position, Traits, Type, Value};
use ods::{Defined, OpState, TypedOp};
use ops::stablehlo::{
    BroadcastInDim, Convolution, CustomCall, DynamicBroadcastInDim, DynamicConv, DynamicGather, DynamicIota,
    DynamicPad, DynamicReshape, DynamicSlice, Gather, Iota, Pad, RealDynamicSlice, ReduceWindow, Reshape, Return,
    RngBitGenerator, Slice,
};
use ops::{chlo, func};
use transforms::Rewriter;

/// How deeply calls are followed to see that they have no effects.
const MAX_CALL_DEPTH: usize = 4;
/// The attribute for an operand whose numbers the result's type states.
const IN_TYPE: &str = "";

/// A dynamic op or the target of a custom call, its twin, and the attributes that stand for its last operands.
const TWINS: &[(&str, &str, &[&str])] = &[
    (DynamicBroadcastInDim::NAME, BroadcastInDim::NAME, &[IN_TYPE]),
    (DynamicReshape::NAME, Reshape::NAME, &[IN_TYPE]),
    (DynamicIota::NAME, Iota::NAME, &[IN_TYPE]),
    (RealDynamicSlice::NAME, Slice::NAME, &[Slice::START_INDICES, Slice::LIMIT_INDICES, Slice::STRIDES]),
    (DynamicPad::NAME, Pad::NAME, &[Pad::EDGE_PADDING_LOW, Pad::EDGE_PADDING_HIGH, Pad::INTERIOR_PADDING]),
    (DynamicGather::NAME, Gather::NAME, &[Gather::SLICE_SIZES]),
    (DynamicConv::NAME, Convolution::NAME, &[Convolution::PADDING]),
    (TOP_K, chlo::TopK::NAME, &[chlo::TopK::K]),
    (RANDOM_BITS, RngBitGenerator::NAME, &[IN_TYPE]),
    (
        REDUCE_WINDOW,
        ReduceWindow::NAME,
        &[
            ReduceWindow::WINDOW_DIMENSIONS,
            ReduceWindow::WINDOW_STRIDES,
            ReduceWindow::BASE_DILATIONS,
            ReduceWindow::WINDOW_DILATIONS,
            ReduceWindow::PADDING,
        ],
    ),
];

pub struct StaticForm {
    op: Op,
    /// The op's name, or the target of a custom call.
    name: String,
    /// The numbers in each operand, where they are known.
    numbers: Vec<Option<Vec<i64>>>,
}

pub fn plan(knowledge: &Knowledge, op: Op) -> Option<StaticForm> {
    let ir = knowledge.shapes;
    let target =
        CustomCall::cast(ir, op).filter(|_| ir.is(op, CustomCall::NAME)).and_then(|call| call.call_target_name(ir));
    let name = target.unwrap_or(ir.name(op));

    let has_twin = TWINS.iter().any(|twin| twin.0 == name);
    ensure(has_twin || (target.is_some() && (name == ASSERTION || ir.attr(op, SHAPE_OPERANDS).is_some())))?;

    let numbers = ir.operands(op).iter().map(|&operand| knowledge.numbers(operand)).collect();
    Some(StaticForm { op, name: name.into(), numbers })
}

impl Refiner<'_, '_> {
    pub(super) fn make_static(&mut self, form: &StaticForm) -> Option<()> {
        let op = form.op;
        ensure(self.rewriter.is_live(op) && self.rewriter.result_types(op).iter().all(|ty| ty.has_static_shape()))?;

        let operands = self.rewriter.operands(op).to_vec();
        self.rewriter.position = Position::Before(op);

        if form.name == ASSERTION {
            self.settle_assertion(form)?;
        } else if self.rewriter.attr(op, SHAPE_OPERANDS).is_some() {
            self.drop_shape_operands(op)?;
        } else {
            let twin = self.twin(form).or_else(|| self.slice_at_unknown_start(form))?;
            if !self.is_valid(twin) {
                let parts = self.rewriter.operands(twin).to_vec();
                self.rewriter.erase(twin);
                self.erase_unused(&parts);
                return None;
            }
            self.rewriter.replace_with_results_of(op, twin);
        }

        self.erase_unused(&operands);
        Some(())
    }

    /// One that holds is erased. One that fails stays, with a remark.
    fn settle_assertion(&mut self, form: &StaticForm) -> Option<()> {
        let (condition, quoted) = form.numbers.split_first()?;
        if *condition.as_ref()? == [1] {
            ensure(self.rewriter.results(form.op).is_empty())?;
            self.rewriter.erase(form.op);
            return Some(());
        }

        let mut message =
            self.rewriter.attr(form.op, "error_message").and_then(Attr::as_str).unwrap_or_default().to_owned();
        for (position, numbers) in quoted.iter().enumerate() {
            let number = numbers.as_ref().map_or("?".into(), |numbers| ir::join(numbers, ", "));
            message = message.replace(&format!("{{{position}}}"), &number);
        }

        // JAX goes on to list all its arguments.
        let reason = message.split(" Using the following").next().unwrap_or_default();
        self.rewriter.remarks.push((form.op, format!("a shape assertion fails: {reason}")));
        None
    }

    /// Only where they are the last operands, so that the others keep their positions.
    fn drop_shape_operands(&mut self, op: Op) -> Option<()> {
        let positions = self.rewriter.ints_attr(op, SHAPE_OPERANDS)?;
        let kept = self.rewriter.operands(op).len().checked_sub(positions.len())?;
        ensure(positions.iter().copied().eq((kept as i64..).take(positions.len())))?;

        let operands = self.rewriter.operands(op)[..kept].to_vec();
        let layouts = self.rewriter.attr(op, CustomCall::OPERAND_LAYOUTS).and_then(Attr::as_array);
        if let Some(layouts) = layouts.map(|layouts| Attr::array(layouts.iter().take(kept).cloned())) {
            self.rewriter.set_attr(op, CustomCall::OPERAND_LAYOUTS, layouts);
        }

        self.rewriter.set_operands(op, &operands);
        self.rewriter.detached().attrs_mut(op).remove(SHAPE_OPERANDS);
        Some(())
    }

    fn twin(&mut self, form: &StaticForm) -> Option<Op> {
        let rewriter = &mut *self.rewriter;
        let &(_, name, attributes) = TWINS.iter().find(|twin| twin.0 == form.name)?;
        let kept = form.numbers.len().checked_sub(attributes.len())?;

        let mut state = OpState::new(rewriter.dialects().op_kind(name));
        state.operands = rewriter.operands(form.op)[..kept].into();
        state.result_types = rewriter.result_types(form.op).to_vec().into();

        let is_own =
            |attribute: &str| rewriter.def(form.op).is_some_and(|definition| definition.attr(attribute).is_some());
        let is_twins = |attribute: &str| {
            state.kind.definition.as_ref().is_some_and(|definition| definition.attr(attribute).is_some())
        };
        for (attribute, value) in rewriter.attrs(form.op).iter().filter(|(name, _)| is_twins(name) || !is_own(name)) {
            state.attrs.set(attribute, value.clone());
        }

        for (&attribute, numbers) in attributes.iter().zip(&form.numbers[kept..]) {
            let numbers = numbers.as_ref()?;
            match attribute {
                IN_TYPE => {}
                chlo::TopK::K => state.attrs.set(attribute, Attr::int(Type::i64(), *numbers.first()?)),
                Convolution::PADDING => {
                    ensure(numbers.len() % 2 == 0)?;
                    let ty = Type::tensor(&[numbers.len() as i64 / 2, 2], Type::i64());
                    state.attrs.set(attribute, Attr::dense(Dense::from_ints(ty, numbers)));
                }
                _ => state.attrs.set(attribute, Attr::i64_array(numbers)),
            }
        }

        if name != ReduceWindow::NAME {
            return Some(rewriter.insert(state));
        }
        with_reducer(rewriter, form.op, state)
    }

    /// A `real_dynamic_slice` with strides of 1, as a `dynamic_slice`.
    fn slice_at_unknown_start(&mut self, form: &StaticForm) -> Option<Op> {
        let rewriter = &mut *self.rewriter;
        let slice = RealDynamicSlice::cast(rewriter, form.op)?;
        let element = slice.start_indices_type(rewriter).element();
        ensure(form.numbers.last()?.as_ref()?.iter().all(|&stride| stride == 1) && element.is_int())?;

        let ty = slice.result_type(rewriter);
        let sizes = ty.dims()?;
        let list = slice.start_indices(rewriter);

        let mut starts = Vec::new();
        for dim in 0..sizes.len() as i64 {
            let [start, limit, stride] = [dim, dim + 1, 1].map(|number| Attr::i64_array(&[number]));
            let one = rewriter.insert_value(Slice::build(list, Type::tensor(&[1], element), start, limit, stride));
            starts.push(rewriter.insert_value(Reshape::build(one, Type::tensor(&[], element))));
        }
        Some(rewriter.insert(DynamicSlice::build(slice.operand(rewriter), &starts, ty, Attr::i64_array(sizes))))
    }

    /// Erases what computed the values, as far as nothing else needs it.
    pub(super) fn erase_unused(&mut self, values: &[Value]) {
        let producers = values.iter().filter_map(|&value| self.rewriter.defining_op(value)).collect();

        erase_if_dead(self.rewriter, producers, |rewriter, op| {
            let is_unused = rewriter.results(op).iter().all(|&result| rewriter.is_unused(result));
            is_unused
                && (effects::is_removable(rewriter, rewriter.hooks, op) || only_computes(rewriter, op, MAX_CALL_DEPTH))
        });
    }
}

/// Inserts a `reduce_window` whose body calls the function that the custom call names.
fn with_reducer(rewriter: &mut Rewriter, custom_call: Op, state: OpState) -> Option<Op> {
    let reducer = rewriter.attr(custom_call, CustomCall::CALLED_COMPUTATIONS)?.as_array()?.first()?.clone();
    let function = rewriter.symbols.resolve(rewriter, custom_call, reducer.as_symbol()?)?;
    let (inputs, results) = dialects::support::function::signature(rewriter, function)?;
    ensure(rewriter.is(function, func::Func::NAME))?;

    let op = rewriter.insert(state);
    let ir = rewriter.detached();
    let region = ir.new_region();
    let body = ir.new_block(inputs);
    ir.append_block(region, body);
    ir.add_region(op, region);

    rewriter.position = Position::End(body);
    let call = rewriter.insert(func::Call::build(rewriter.args(body), results, reducer));
    rewriter.insert(Return::build(rewriter.results(call)));
    Some(op)
}

/// Whether the op is a call of a function without effects and loops, as those are with which JAX divides sizes.
fn only_computes(rewriter: &Rewriter, op: Op, depth: usize) -> bool {
    let path = rewriter.callee_path(op).filter(|_| depth > 0 && rewriter.is(op, func::Call::NAME));
    let Some(callee) = path.and_then(|path| rewriter.symbols.resolve(rewriter, op, path)) else { return false };

    let is_plain = |inner: Op| {
        rewriter.has(inner, Traits::NO_EFFECTS)
            && rewriter.regions(inner).is_empty()
            && rewriter.successors(inner).is_empty()
    };
    rewriter.body(callee, 0).is_some()
        && rewriter.children(callee).all(|inner| is_plain(inner) || only_computes(rewriter, inner, depth - 1))
}
