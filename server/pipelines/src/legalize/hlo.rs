//! What each HLO op becomes. Most become the LMHLO op of their name, with a buffer for each result after the operands.

use super::{Legalizer, buffer_type};
use dialects::support::rewriting::mnemonic;
use ir::{Attr, Block, Dense, Op, Position, Region, Type, Value, ValueName};
use ods::{Arity, Ir, OpKind, OpState};
use ops::TypedOp;
use ops::stablehlo::{CustomCall, Dot, DynamicBroadcastInDim, DynamicReshape};

/// Their LMHLO ops arrange operands and regions in other ways.
const IRREGULAR: &[&str] = &["while", "case", "fusion", "infeed", "outfeed", "rng_get_and_update_state"];

const NO_COUNTERPART: &str = "LMHLO has no op for it";
const UNKNOWN_SIZES: &str = "the sizes of its result are not those of any operand";

fn counterpart(ir: &Ir, op: Op) -> Option<&'static OpKind> {
    // A callee that works in place counts on getting one buffer for both.
    let aliases = ir.attr(op, CustomCall::OUTPUT_OPERAND_ALIASES).and_then(Attr::as_array);
    if aliases.is_some_and(|aliases| !aliases.is_empty()) {
        return None;
    }

    let name = match mnemonic(ir, op) {
        "convert" if ir.operand_type(op, 0).element() == ir.result_type(op).element() => "copy",
        "bitcast_convert" if ir.operand_type(op, 0).rank() != ir.result_type(op).rank() => return None,
        "dot_general" => "dot",
        "dynamic_update_slice" => "dynamic-update-slice",
        name if IRREGULAR.contains(&name) => return None,
        name => name,
    };
    let kind = ods::built_in().lookup(&format!("lmhlo.{name}"))?;

    let outputs = kind.definition.as_deref()?.operands.last()?;
    let has_room_for_results = ir.results(op).len() == 1 || outputs.arity == Arity::Many;
    has_room_for_results.then_some(kind)
}

/// The op's operands and results, and what its regions take and give.
fn values_to_convert(ir: &Ir, op: Op) -> Vec<Value> {
    let mut values = [ir.operands(op), ir.results(op)].concat();

    for block in ir.blocks_in(op) {
        values.extend(ir.args(block));
        values.extend(ir.last_op(block).into_iter().flat_map(|terminator| ir.operands(terminator)));
    }
    values
}

impl Legalizer<'_, '_> {
    /// An error says why the op stays as it is.
    pub(super) fn convert_hlo(&mut self, op: Op) -> Result<(), &'static str> {
        let rewriter = &*self.rewriter;
        if !rewriter.may_rewrite(op) {
            return Err(NO_COUNTERPART);
        }
        let kind = counterpart(rewriter, op).ok_or(NO_COUNTERPART)?;
        if values_to_convert(rewriter, op).into_iter().any(|value| buffer_type(rewriter.ty(value)).is_none()) {
            return Err("no plain buffer can hold one of its types");
        }

        let types: Vec<Type> = rewriter.result_types(op).into_iter().filter_map(buffer_type).collect();
        let outputs = if let Some(broadcast) = DynamicBroadcastInDim::cast(rewriter, op) {
            self.convert_broadcast(broadcast, types[0]).map(|buffer| vec![buffer])
        } else if let Some(reshape) = DynamicReshape::cast(rewriter, op) {
            self.convert_reshape(reshape, types[0]).map(|buffer| vec![buffer])
        } else {
            self.convert_regular(op, kind, &types)
        };

        self.replace(op, &outputs.ok_or(UNKNOWN_SIZES)?);
        Ok(())
    }

    /// Gives the buffers of the results.
    fn convert_regular(&mut self, op: Op, kind: &'static OpKind, types: &[Type]) -> Option<Vec<Value>> {
        let extents: Vec<_> = (0..types.len()).map(|index| self.extents.remove(&(op, index))).collect::<Option<_>>()?;

        let operands = self.rewriter.operands(op).to_vec();
        let inputs: Vec<Value> = operands.into_iter().map(|operand| self.buffer(operand)).collect();
        let outputs: Vec<Value> =
            types.iter().zip(&extents).map(|(&ty, extents)| self.allocate_result(ty, extents, &inputs)).collect();

        let mut state = OpState::new(kind);
        state.operands = [inputs.as_slice(), &outputs].concat().into();
        state.attrs = self.rewriter.attrs(op).clone();
        state.regions = self.take_regions(op).into();

        if CustomCall::cast(self.rewriter, op).is_some() {
            state.attrs.set(ods::OPERAND_SEGMENTS, Attr::i32_array(&[inputs.len() as i64, outputs.len() as i64]));
        }
        if let Some(dimensions) = Dot::cast(self.rewriter, op).and_then(|dot| self.dot_dimensions(dot)) {
            state.attrs.set("dot_dimension_numbers", dimensions);
        }

        let converted = self.rewriter.insert(state);
        self.convert_bodies(converted);
        Some(outputs)
    }

    /// New regions with the op's blocks in them.
    fn take_regions(&mut self, op: Op) -> Vec<Region> {
        let ir = self.rewriter.detached();
        let mut regions = ir.regions(op).to_vec();

        for region in &mut regions {
            let blocks = ir.blocks(*region).to_vec();
            ir.set_blocks(*region, &[]);

            *region = ir.new_region();
            ir.set_blocks(*region, &blocks);
        }
        regions
    }

    fn convert_bodies(&mut self, op: Op) {
        let bodies: Vec<Block> = self.rewriter.blocks_in(op).collect();
        let arguments: Vec<Value> = bodies.iter().flat_map(|&body| self.rewriter.args(body)).copied().collect();

        for argument in arguments {
            self.retype(argument);
        }
        self.convert_regions(op);
        for body in bodies {
            self.return_through_arguments(body);
        }
    }

    /// A region of LMHLO takes a buffer for each value that it gives.
    fn return_through_arguments(&mut self, body: Block) {
        let Some(terminator) = self.rewriter.last_op(body) else { return };
        self.rewriter.position = Position::Before(terminator);

        let returned = self.rewriter.operands(terminator).to_vec();
        for tensor in returned {
            let buffer = self.buffer(tensor);
            let ir = self.rewriter.detached();
            let output = ir.add_arg(body, ir.ty(buffer));
            ir.set_value_name(output, Some(ValueName::new("out")));
            self.copy(buffer, output);
        }

        self.rewriter.replace_by(terminator, "lmhlo.terminator", &[], &[]);
    }

    /// A plain `dot` sums over the last dim of one operand and the first of the other.
    fn dot_dimensions(&self, dot: Dot) -> Option<Attr> {
        let last = dot.lhs_type(self.rewriter).rank()? as i64 - 1;
        let lists: [(&str, &[i64]); 4] = [
            ("lhs_batching_dimensions", &[]),
            ("rhs_batching_dimensions", &[]),
            ("lhs_contracting_dimensions", &[last]),
            ("rhs_contracting_dimensions", &[0]),
        ];

        if self.rewriter.is_in_older_spelling {
            let dense =
                |dims: &[i64]| Attr::dense(Dense::from_ints(Type::tensor(&[dims.len() as i64], Type::i64()), dims));
            return Some(Attr::dictionary(lists.into_iter().map(|(name, dims)| (name, dense(dims))).collect()));
        }

        let fields = lists.into_iter().map(|(name, dims)| (name, Attr::int_list(dims))).collect();
        dialects::hlo::records::record(&format!("{}.dot", self.rewriter.kind(dot.op).dialect()), fields)
    }
}
