//! What each HLO op becomes. Most become the LMHLO op of their name, with a buffer for each result after the operands.

use super::{Legalizer, buffer_type};
use dialects::prelude::*;
use dialects::support::index_list::Mixed;
use dialects::support::rewriting::mnemonic;
use dialects::support::slice::Slice;
use rustc_hash::FxHashSet;

/// Their LMHLO ops arrange operands and regions in other ways.
const IRREGULAR: &[&str] = &["while", "case", "fusion", "infeed", "outfeed", "rng_get_and_update_state"];

type Outcome = std::result::Result<(), &'static str>;

const NO_COUNTERPART: &str = "LMHLO has no op for it";
const UNKNOWN_SIZES: &str = "the sizes of its result are not those of any operand";

fn counterpart(ir: &Ir, op: Op) -> Option<&'static OpKind> {
    let name = match mnemonic(ir, op) {
        "convert" if ir.operand_type(op, 0).element() == ir.result_type(op).element() => "copy",
        "bitcast_convert" if ir.operand_type(op, 0).rank() != ir.result_type(op).rank() => return None,
        "dot_general" => "dot",
        "dynamic_update_slice" => "dynamic-update-slice",
        name if IRREGULAR.contains(&name) => return None,
        name => name,
    };
    // A callee that works in place counts on getting one buffer for both.
    let is_in_place =
        ir.attr(op, "output_operand_aliases").and_then(Attr::as_array).is_some_and(|list| !list.is_empty());
    let kind = ods::built_in().lookup(&format!("lmhlo.{name}")).filter(|_| !is_in_place)?;
    let last = kind.definition.as_deref()?.operands.last()?;
    (ir.results(op).len() == 1 || last.arity == ods::Arity::Many).then_some(kind)
}

impl Legalizer<'_, '_> {
    pub(super) fn convert_hlo(&mut self, op: Op, overwritten: &FxHashSet<Op>) -> Outcome {
        let r = &*self.r;
        let kind = r.may_rewrite(op).then(|| counterpart(r, op)).flatten().ok_or(NO_COUNTERPART)?;
        let in_regions = r.blocks_in(op).flat_map(|block| {
            r.args(block).iter().chain(r.last_op(block).into_iter().flat_map(|last| r.operands(last)))
        });
        if !r
            .operands(op)
            .iter()
            .chain(r.results(op))
            .chain(in_regions)
            .all(|&value| buffer_type(r.ty(value)).is_some())
        {
            return Err("no plain buffer can hold one of its types");
        }
        let types: Vec<Type> = r.result_types(op).into_iter().filter_map(buffer_type).collect();
        let outputs = match mnemonic(r, op) {
            "dynamic_broadcast_in_dim" => vec![self.broadcast(op, types[0]).ok_or(UNKNOWN_SIZES)?],
            "dynamic_reshape" => vec![self.reshape(op, types[0]).ok_or(UNKNOWN_SIZES)?],
            _ => self.convert_regular(op, kind, &types, overwritten).ok_or(UNKNOWN_SIZES)?,
        };
        self.replace(op, &outputs);
        Ok(())
    }

    fn convert_regular(
        &mut self,
        op: Op,
        kind: &'static OpKind,
        types: &[Type],
        overwritten: &FxHashSet<Op>,
    ) -> Option<Vec<Value>> {
        let extents: Vec<_> = (0..types.len()).map(|index| self.extents.remove(&(op, index))).collect::<Option<_>>()?;
        let inputs: Vec<Value> = self.r.operands(op).to_vec().into_iter().map(|operand| self.buffer(operand)).collect();
        let outputs: Vec<Value> =
            types.iter().zip(&extents).map(|(&ty, extents)| self.allocate_result(ty, extents, &inputs)).collect();
        let mut state = OpState {
            operands: [&inputs[..], &outputs].concat().into(),
            attrs: self.r.attrs(op).clone(),
            ..OpState::new(kind)
        };
        match mnemonic(self.r, op) {
            "custom_call" => {
                state.attrs.set(ods::OPERAND_SEGMENTS, Attr::i32_array(&[inputs.len() as i64, outputs.len() as i64]))
            }
            "dot" => {
                self.dot_dimensions(op).into_iter().for_each(|dims| state.attrs.set("dot_dimension_numbers", dims))
            }
            _ => {}
        }
        for old in self.r.regions(op).to_vec() {
            let (blocks, ir) = (self.r.blocks(old).to_vec(), self.r.detached());
            let region = ir.new_region();
            ir.set_blocks(old, &[]);
            ir.set_blocks(region, &blocks);
            state.regions.push(region);
        }
        let new = self.r.insert(state);
        let bodies: Vec<Block> = self.r.blocks_in(new).collect();
        bodies
            .iter()
            .flat_map(|&body| self.r.args(body))
            .copied()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|argument| self.retype(argument));
        self.convert_regions(new, overwritten);
        bodies.into_iter().for_each(|body| self.return_through_arguments(body));
        Some(outputs)
    }

    /// A region of LMHLO takes a buffer for each value that it gives.
    fn return_through_arguments(&mut self, body: Block) {
        let Some(last) = self.r.last_op(body) else { return };
        self.r.position = Position::Before(last);
        for tensor in self.r.operands(last).to_vec() {
            let buffer = self.buffer(tensor);
            let ty = self.r.ty(buffer);
            let output = self.r.detached().add_arg(body, ty);
            self.r.detached().set_value_name(output, Some(ValueName::new("out")));
            self.copy(buffer, output);
        }
        self.r.replace_by(last, "lmhlo.terminator", &[], &[]);
    }

    /// A plain `dot` sums over the last dim of one operand and the first of the other.
    fn dot_dimensions(&self, op: Op) -> Option<Attr> {
        let last = self.r.operand_type(op, 0).rank()? as i64 - 1;
        let lists: [(&str, &[i64]); 4] = [
            ("lhs_batching_dimensions", &[]),
            ("rhs_batching_dimensions", &[]),
            ("lhs_contracting_dimensions", &[last]),
            ("rhs_contracting_dimensions", &[0]),
        ];
        let dense =
            |dims: &[i64]| Attr::dense(Dense::from_ints(Type::tensor(&[dims.len() as i64], Type::int(64)), dims));
        match crate::is_from_2020(self.r) {
            true => Some(Attr::dictionary(lists.into_iter().map(|(name, dims)| (name, dense(dims))).collect())),
            false => {
                let fields = lists.into_iter().map(|(name, dims)| (name, Attr::int_list(dims))).collect();
                dialects::hlo::records::record(&format!("{}.dot", self.r.kind(op).dialect()), fields)
            }
        }
    }

    /// The op's second operand, if it lists sizes in a type that can become an index.
    fn shape_operand(&self, op: Op) -> Option<Value> {
        let ty = self.r.operand_type(op, 1);
        (ty.rank() == Some(1) && (ty.element().is_index() || ty.element().is_signless_int()))
            .then(|| self.r.operand(op, 1))
    }

    fn reshape(&mut self, op: Op, ty: Type) -> Option<Value> {
        let shape = self.shape_operand(op).filter(|&shape| ty.is_unranked() || self.r.ty(shape).has_static_shape())?;
        let operands = [self.buffer(self.r.operand(op, 0)), self.buffer(shape)];
        Some(self.r.value("memref.reshape", &operands, ty, &[]))
    }

    /// Copies from a view that has the result's sizes, and a stride of 0 along each dim that is new or grows.
    fn broadcast(&mut self, op: Op, ty: Type) -> Option<Value> {
        let (shape, dims, mapped) =
            (self.shape_operand(op)?, ty.dims()?, self.r.ints_attr(op, "broadcast_dimensions")?);
        let own_dims = self.r.operand_type(op, 0).dims()?;
        let (source, zero) = (self.buffer(self.r.operand(op, 0)), self.number(0));
        let (mut own, mut stride) = (vec![(zero, zero); own_dims.len()], self.number(1));
        for (dim, &size) in own_dims.iter().enumerate().rev() {
            own[dim] = (if size == DYNAMIC { self.dim(source, dim) } else { self.number(size) }, stride);
            if dim > 0 {
                stride = self.r.value("arith.muli", &[stride, own[dim].0], Type::index(), &[]);
            }
        }
        let mut view = Slice { offsets: vec![Mixed::Static(0)], sizes: Vec::new(), strides: Vec::new() };
        for (dim, &stated) in dims.iter().enumerate() {
            let size = if stated == DYNAMIC { self.listed_size(shape, dim) } else { self.number(stated) };
            let stride = mapped.iter().position(|&target| target == dim as i64).map_or(zero, |own_dim| {
                let (own_size, own_stride) = own[own_dim];
                let grows = self.r.value(
                    "arith.cmpi",
                    &[own_size, size],
                    Type::i1(),
                    &[("predicate", Attr::int(Type::int(64), SIGNED_LESS))],
                );
                self.r.value("arith.select", &[grows, zero, own_stride], Type::index(), &[])
            });
            view.sizes.push(if stated == DYNAMIC { Mixed::Dynamic(size) } else { Mixed::Static(stated) });
            view.strides.push(Mixed::Dynamic(stride));
        }
        let layout = (!dims.is_empty()).then(|| any_strides(dims.len(), crate::is_from_2020(self.r)));
        let viewed = view.create(
            self.r,
            "memref.reinterpret_cast",
            &[source],
            Shaped { layout, ..ty.shaped()?.clone() }.finish(),
        );
        let result = self.allocate(ty, &Mixed::split(&view.sizes).1);
        self.copy(viewed, result);
        Some(result)
    }
}

/// The number of `arith.cmpi`'s predicate `slt`.
const SIGNED_LESS: i64 = 2;

/// In 2020, strides were written as an affine map.
fn any_strides(rank: usize, as_map: bool) -> Attr {
    let term = |dim| AffineExpr::binary(AffineOp::Mul, AffineExpr::Dim(dim), AffineExpr::Symbol(dim));
    let offset = (0..rank as u32).map(term).reduce(|sum, term| AffineExpr::binary(AffineOp::Add, sum, term));
    if as_map { Attr::map(AffineMap::new(rank, rank, offset)) } else { Attr::strided(vec![DYNAMIC; rank], 0) }
}
