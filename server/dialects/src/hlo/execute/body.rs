//! The region of an op that computes on single elements, as those of `reduce` and `sort` do.

use crate::hlo::fold::conversion::convert_freely;
use crate::hlo::fold::elements::{InArith, apply, in_arith};
use analysis::execution::{Datum, Machine, Run, Supported};
use ir::{Attr, Dense, Op, Region, Scalar, Traits, Type, Value};

pub struct Body {
    region: Region,
    argument_types: Vec<Type>,
    /// If the body is one op that commutes, on its two arguments. It then needs no machine, and order does not matter.
    combiner: Option<InArith>,
}

impl Body {
    pub fn of(machine: &Machine, op: Op, index: usize) -> Run<Body> {
        let ir = machine.ir;
        let block = ir.body(op, index).supported()?;

        let combiner = || {
            let inner = ir.first_op(block)?;
            let terminator = ir.next(inner).filter(|&next| ir.next(next).is_none())?;

            let takes_arguments =
                ir.operands(inner) == ir.args(block) || ir.operands(inner).iter().rev().eq(ir.args(block));
            let is_plain = takes_arguments && ir.operands(terminator) == ir.results(inner);
            let is_valid = machine.check_is_valid(inner).is_ok() && machine.check_is_valid(terminator).is_ok();
            in_arith(ir, inner).filter(|_| is_plain && is_valid && ir.has(inner, Traits::COMMUTATIVE))
        };

        Ok(Body {
            region: ir.regions(op)[index],
            argument_types: ir.types(ir.args(block)).into_vec(),
            combiner: combiner(),
        })
    }

    pub fn commutes(&self) -> bool {
        self.combiner.is_some()
    }

    /// The element at a row-major offset, in the type of the argument at `index`, which may be wider.
    pub fn argument(&self, index: usize, source: &Dense, offset: usize) -> Run<Scalar> {
        let ty = self.argument_types.get(index).supported()?.element();
        convert_freely(&source.get(offset).supported()?, source.ty().element(), ty).supported()
    }

    /// One element of each source, for the first arguments.
    pub fn arguments(&self, sources: &[Dense], offset: usize) -> Run<Vec<Scalar>> {
        sources.iter().enumerate().map(|(index, source)| self.argument(index, source, offset)).collect()
    }

    pub fn run(&self, machine: &mut Machine, arguments: Vec<Scalar>) -> Run<Vec<Scalar>> {
        if let (Some(combiner), [left, right]) = (self.combiner, arguments.as_slice()) {
            machine.spend(1)?;
            return Ok(vec![apply(combiner, self.argument_types[0].element(), left, right).supported()?]);
        }

        let tensors = self.argument_types.iter().zip(arguments).map(|(&ty, scalar)| Attr::constant(ty, scalar).into());
        let results = machine.run_region(self.region, tensors.collect())?;
        results.iter().map(|result| result.constant()?.as_uniform().supported()).collect()
    }

    /// For a body that takes the totals so far and the next elements.
    pub fn combine(&self, machine: &mut Machine, mut totals: Vec<Scalar>, next: Vec<Scalar>) -> Run<Vec<Scalar>> {
        totals.extend(next);
        self.run(machine, totals)
    }

    /// For a body that yields a boolean.
    pub fn holds(&self, machine: &mut Machine, arguments: Vec<Scalar>) -> Run<bool> {
        let results = self.run(machine, arguments)?;
        Ok(!results.first().and_then(Scalar::as_int).supported()?.is_zero())
    }
}

pub fn tensors(machine: &Machine, values: &[Value]) -> Run<Vec<Dense>> {
    values.iter().map(|&value| machine.dense(value)).collect()
}

/// `rows` has one element of each result for each offset.
pub fn results(types: &[Type], rows: &[Vec<Scalar>]) -> Vec<Datum> {
    let result = |(index, &ty): (usize, &Type)| Dense::new(ty, rows.iter().map(|row| row[index].clone())).into();
    types.iter().enumerate().map(result).collect()
}
