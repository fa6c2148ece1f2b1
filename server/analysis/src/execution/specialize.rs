//! Gives an op with dynamic shapes the static types that it has in one execution.
//!
//! The op is copied with constants for its operands. The shape analysis then tells the types of its results, and its
//! verifier whether the operands fit together, so neither needs a second definition for run time.

use super::{Machine, Run, Stop, Supported};
use crate::fold::Folder;
use crate::shapes::{ShapeCache, Shapes, Size};
use crate::verify::Verifier;
use ir::{Attr, Dominance, Mapping, Op, Position, SymbolIndex, Type, Value};
use ods::Ir;

/// Copying, inferring and verifying take about as long as this many steps.
const STEPS: u64 = 16;

fn is_dynamic(ty: Type) -> bool {
    ty.is_tensor() && !ty.has_static_shape()
}

impl Machine<'_> {
    pub(super) fn needs_specializing(&self, op: Op) -> bool {
        let ir = self.ir;
        let mut values = ir.operands(op).iter().chain(ir.results(op));

        values.any(|&value| is_dynamic(ir.ty(value)))
            && self.folder.hooks.semantics.specialized_dialects.contains(&ir.kind(op).dialect())
    }

    /// The static types of the op's results, for the operands that it has now.
    pub fn result_types(&mut self, op: Op) -> Run<Vec<Type>> {
        if !self.needs_specializing(op) {
            return Ok(self.ir.result_types(op).into_vec());
        }

        let operands = self.data(self.ir.operands(op));
        let constants: Vec<Attr> = operands.iter().map(|datum| datum.constant().cloned()).collect::<Run<_>>()?;
        let (ir, copy) = self.specialize(op, &constants)?;
        Ok(ir.result_types(copy).into_vec())
    }

    pub(super) fn specialize(&mut self, op: Op, operands: &[Attr]) -> Run<(Ir, Op)> {
        self.spend(STEPS)?;
        let hooks = self.folder.hooks;
        let symbols = SymbolIndex::default();
        let (mut ir, copy) = self.copy_on_constants(op, operands)?;

        let mut cache = ShapeCache::default();
        let shapes = Shapes::new(Folder::new(&ir, hooks, &symbols), &|_| true, &mut cache);
        let static_type = |result: Value| {
            let dims: Vec<i64> = shapes.dims(result)?.iter().map(Size::as_constant).collect::<Option<_>>()?;
            Some((result, ir.ty(result).with_dims(&dims))).filter(|(_, ty)| ty.element_count().is_some())
        };
        let dynamic_results = ir.results(copy).iter().copied().filter(|&result| is_dynamic(ir.ty(result)));
        let inferred: Option<Vec<(Value, Type)>> = dynamic_results.map(static_type).collect();

        for &(result, ty) in inferred.iter().flatten() {
            ir.set_type(result, ty);
        }

        let dominance = Dominance::default();
        if let Err(finding) = Verifier::new(&ir, hooks, &symbols, &dominance).check_own_rules(copy) {
            return Err(Stop::undefined(format!("is given operands that do not fit ({})", finding.message)));
        }
        inferred.ok_or_else(|| Stop::unsupported("has a result whose sizes do not follow from these operands"))?;
        Ok((ir, copy))
    }

    fn copy_on_constants(&self, op: Op, operands: &[Attr]) -> Run<(Ir, Op)> {
        let materializers = &self.folder.hooks.folders.materializers;
        let dialects = [self.ir.kind(op).dialect()].into_iter().chain(materializers.keys().copied());
        let materializers: Vec<_> = dialects.filter_map(|dialect| materializers.get(dialect)).collect();

        let mut ir = Ir::new(self.ir.dialects());
        let block = ir.new_block(&[]);
        let mut mapping = Mapping::default();

        for (&operand, constant) in self.ir.operands(op).iter().zip(operands) {
            let stated = self.ir.ty(operand);
            let ty = if stated.is_tensor() { constant.ty().supported()? } else { stated };

            let state = materializers.iter().find_map(|materialize| materialize(constant, ty)).supported()?;
            let definition = ir.create(state);
            ir.insert(definition, Position::End(block));
            mapping.values.insert(operand, ir.result(definition));
        }

        ir.copy_ops(Some(self.ir), &self.ir.walk(op).collect::<Vec<_>>(), &mut mapping);
        let copy = mapping.ops[&op];
        ir.insert(copy, Position::End(block));
        Ok((ir, copy))
    }
}
