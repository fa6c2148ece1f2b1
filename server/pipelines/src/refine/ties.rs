//! What has to change with an op's result type.

use analysis::{Hooks, flow};
use ir::{Op, Traits};
use ods::{Defined, Ir};
use ops::bufferization::AllocTensor;
use ops::{TypedOp, memref, tensor};

#[derive(Clone, Copy)]
pub enum Tie {
    /// Nothing: its types only have to be compatible.
    Loose,
    /// The operands that give its dynamic dims.
    Sizes(&'static str),
    /// A list that repeats its dims: the attribute, and the operands.
    List(&'static str, &'static str),
    Destination,
    /// Every shaped operand.
    Operands,
    /// The arguments of its regions, and all that is handed on to those and to its results.
    Flows,
}

const TIES: &[(Tie, &[&str])] = &[
    (Tie::Sizes(tensor::Empty::DYNAMIC_SIZES), &[tensor::Empty::NAME, tensor::Splat::NAME]),
    (Tie::Sizes(memref::Alloc::DYNAMIC_SIZES), &[memref::Alloc::NAME, memref::Alloca::NAME]),
    (Tie::Sizes(tensor::Generate::DYNAMIC_EXTENTS), &[tensor::Generate::NAME]),
    (Tie::List(tensor::ExtractSlice::STATIC_SIZES, tensor::ExtractSlice::SIZES), &[tensor::ExtractSlice::NAME]),
    (
        Tie::List(tensor::ExpandShape::STATIC_OUTPUT_SHAPE, tensor::ExpandShape::OUTPUT_SHAPE),
        &[tensor::ExpandShape::NAME],
    ),
    (Tie::Loose, &[tensor::Cast::NAME, tensor::Concat::NAME, tensor::Pad::NAME, tensor::CollapseShape::NAME]),
    (Tie::Loose, &[tensor::Dim::NAME, tensor::Extract::NAME, tensor::Reshape::NAME]),
    (Tie::Loose, &[memref::Dim::NAME, memref::Load::NAME, memref::Store::NAME]),
    (Tie::Loose, &[memref::Dealloc::NAME, memref::Copy::NAME]),
    (Tie::Destination, &[tensor::Insert::NAME, tensor::InsertSlice::NAME]),
];

/// `None` for an op whose types are left as they are.
pub fn tie(ir: &Ir, hooks: &Hooks, op: Op) -> Option<Tie> {
    if ir.has(op, Traits::UNKNOWN_OR_FOREIGN | Traits::CONSTANT) {
        return None;
    }

    if let Some(&(tie, _)) = TIES.iter().find(|(_, names)| names.contains(&ir.name(op))) {
        return Some(tie);
    }
    if let Some(alloc) = AllocTensor::cast(ir, op) {
        // A copy has the sizes of its original.
        return alloc.copy(ir).is_none().then_some(Tie::Sizes(AllocTensor::DYNAMIC_SIZES));
    }
    if ir.has_trait(op, "LinalgOp") {
        return Some(Tie::Destination);
    }

    if !ir.regions(op).is_empty() && flow::flows(ir, hooks, op).is_some() {
        return Some(Tie::Flows);
    }
    if ir.has(op, Traits::TERMINATOR) || !hooks.shapes.callees.get(ir, op).is_empty() {
        return None;
    }

    let only_computes = ir.regions(op).is_empty() && ir.has(op, Traits::NO_EFFECTS);
    match ir.kind(op).dialect() {
        "stablehlo" => Some(Tie::Loose),
        "tosa" | "chlo" if only_computes => Some(Tie::Loose),
        "arith" | "math" if ir.has(op, Traits::ELEMENTWISE) => Some(Tie::Operands),
        _ => None,
    }
}
