//! Makes the ops on tensors that the patterns need, with their bodies.

use crate::linalg::operands::argument_type;
use crate::support::index_list::Mixed;
use ir::{Position, Type, Value};
use ods::OpState;
use ops::linalg::{Broadcast, Fill, Transpose, Yield};
use ops::tensor::Empty;
use transforms::Rewriter;

pub fn empty(rewriter: &mut Rewriter, sizes: &[Mixed], element: Type) -> Value {
    let (dims, dynamic_sizes) = Mixed::split(sizes);
    rewriter.insert_value(Empty::build(&dynamic_sizes, Type::tensor(&dims, element)))
}

pub fn fill(rewriter: &mut Rewriter, value: Value, init: Value) -> Value {
    let state = Fill::build(&[value], &[init], &[rewriter.ty(init)]);
    insert_with_body(rewriter, state)
}

pub fn transpose(rewriter: &mut Rewriter, input: Value, init: Value, permutation: &[i64]) -> Value {
    let state = Transpose::build(input, init, &[rewriter.ty(init)], permutation);
    insert_with_body(rewriter, state)
}

pub fn broadcast(rewriter: &mut Rewriter, input: Value, init: Value, added_dims: &[i64]) -> Value {
    let state = Broadcast::build(input, init, &[rewriter.ty(init)], added_dims);
    insert_with_body(rewriter, state)
}

/// The body passes the op's one input on.
fn insert_with_body(rewriter: &mut Rewriter, state: OpState) -> Value {
    let argument_types: Vec<Type> = state.operands.iter().map(|&operand| argument_type(rewriter.ty(operand))).collect();
    let op = rewriter.insert(state);

    let ir = rewriter.detached();
    let region = ir.new_region();
    let block = ir.new_block(&argument_types);
    ir.add_region(op, region);
    ir.append_block(region, block);

    let terminator = ir.create(Yield::build(&ir.args(block)[..1]));
    ir.insert(terminator, Position::End(block));
    ir.result(op)
}
