//! The types that a region's terminator has to hand on, for whoever is about to write it.

use crate::support::function;
use ir::{Op, Region, Traits, Type};
use ods::{Defined, Ir};
use ops::{scf, stablehlo, tensor, tosa};

#[derive(Clone, Copy)]
enum Yielded {
    /// The results of the region's op.
    Results,
    /// One element of each result.
    ResultElements,
    /// One element of each `outs` operand.
    OutputElements,
    /// The op's operands, for its next iteration.
    Operands,
    /// The first half of the block's arguments, each combined with its twin in the second half.
    Combined,
    /// A `tensor<i1>`.
    Predicate,
}

/// The regions of these ops, by position, yield something else than their op's results.
const EXCEPTIONS: &[(&str, &[Yielded])] = &[
    (scf::While::NAME, &[Yielded::Results, Yielded::Operands]),
    (scf::Reduce::NAME, &[Yielded::Combined]),
    (tensor::Generate::NAME, &[Yielded::ResultElements]),
    (tensor::Pad::NAME, &[Yielded::ResultElements]),
    (tosa::WhileLoop::NAME, &[Yielded::Predicate, Yielded::Results]),
    (stablehlo::While::NAME, &[Yielded::Predicate, Yielded::Results]),
    (stablehlo::Sort::NAME, &[Yielded::Predicate]),
    (stablehlo::SelectAndScatter::NAME, &[Yielded::Predicate, Yielded::Combined]),
    (stablehlo::Reduce::NAME, &[Yielded::Combined]),
    (stablehlo::ReduceWindow::NAME, &[Yielded::Combined]),
    (stablehlo::ReduceScatter::NAME, &[Yielded::Combined]),
    (stablehlo::AllReduce::NAME, &[Yielded::Combined]),
    (stablehlo::Scatter::NAME, &[Yielded::Combined]),
];

fn yielded(ir: &Ir, owner: Op, region: Region) -> Option<Yielded> {
    if ir.has_trait(owner, "LinalgOp") {
        return Some(Yielded::OutputElements);
    }

    let Some((_, regions)) = EXCEPTIONS.iter().find(|(name, _)| ir.is(owner, name)) else {
        return Some(Yielded::Results);
    };
    let position = ir.regions(owner).iter().position(|&other| other == region)?;
    regions.get(position).or(regions.last()).copied()
}

/// `None` if the region's op is one that we cannot read.
pub fn yielded_types(ir: &Ir, region: Region) -> Option<Vec<Type>> {
    let owner = ir.region_op(region)?;
    let definition = ir.def(owner)?;

    if ir.has(owner, Traits::FUNCTION) {
        let (_, results) = function::signature(ir, owner)?;
        return Some(results.to_vec());
    }

    let elements = |values| ir.types(values).iter().map(|ty| ty.element()).collect();
    Some(match yielded(ir, owner, region)? {
        Yielded::Results => ir.result_types(owner).to_vec(),
        Yielded::ResultElements => elements(ir.results(owner)),
        Yielded::OutputElements => elements(ir.group(owner, &definition.operands.last()?.name)),
        Yielded::Operands => ir.operand_types(owner).to_vec(),
        Yielded::Predicate => vec![Type::tensor(&[], Type::i1())],
        Yielded::Combined => {
            let arguments = ir.args(ir.entry(region)?);
            ir.types(&arguments[..arguments.len() / 2]).to_vec()
        }
    })
}
