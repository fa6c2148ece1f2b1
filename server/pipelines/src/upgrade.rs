//! `--upgrade`. Most older forms are read as today's ops and only have to be printed again. This replaces the others.

use analysis::fold::{Fold, Folder, Outcome};
use analysis::verify::Verifier;
use dialects::Registry;
use dialects::support::{reshape, shaped};
use dialects::tosa::older::upgraded;
use ir::{DYNAMIC, Dominance, Op, Position, Traits, Type, Value};
use ods::{Ir, OpState};
use ops::{arith, builtin};
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    registry.rewrites.passes.add(crate::UPGRADE, "Rewrite older spellings to those of MLIR 22", upgrade_all);
    registry.hooks.folders.kept = Some(&fold_kept);
}

fn upgrade_all(rewriter: &mut Rewriter, root: Op) {
    // The spelling is no part of the IR, so the text may change although no op does.
    rewriter.changes += 1;

    let ops: Vec<Op> = rewriter.walk(root).collect();
    for op in ops {
        if rewriter.is_live(op) {
            upgrade(rewriter, op);
        }
    }
}

fn upgrade(rewriter: &mut Rewriter, op: Op) {
    rewriter.position = Position::Before(op);

    if reshape::is_expansion(rewriter, op) && !rewriter.has(op, Traits::UNKNOWN) && rewriter.operands(op).len() == 1 {
        add_output_shape(rewriter, op);
    }
    dialects::hlo::older::upgrade_attrs(rewriter, op);
    if rewriter.kind(op).is_kept() {
        replace_kept(rewriter, op);
    }
}

fn replace_kept(rewriter: &mut Rewriter, op: Op) {
    let operands = rewriter.operands(op).to_vec();
    let Some(today) = upgraded(rewriter, op) else {
        let name = rewriter.name(op);
        let remark = format!("`{name}` cannot be upgraded, since its operands or attributes do not tell enough");
        rewriter.remarks.push((op, remark));
        return;
    };
    rewriter.replace(op, &[rewriter.result(today)]);

    // What was an operand may be an attribute today.
    for operand in operands {
        if let Some(producer) = rewriter.defining_op(operand)
            && rewriter.is_live(producer)
            && rewriter.has(producer, Traits::CONSTANT)
            && rewriter.is_unused(operand)
        {
            rewriter.erase(producer);
        }
    }
}

/// A group could have one dynamic dim at most, which is the source's dim divided by the others.
fn add_output_shape(rewriter: &mut Rewriter, op: Op) -> Option<()> {
    let source = rewriter.operand(op, 0);
    let dims = rewriter.result_type(op).dims()?;

    // Nothing is inserted until every group is known to have a size.
    let mut divisions = Vec::new();
    for (source_dim, group) in reshape::groups(rewriter, op)?.into_iter().enumerate() {
        let (dynamic, stated): (Vec<i64>, Vec<i64>) = dims.get(group)?.iter().partition(|&&dim| dim == DYNAMIC);
        match (dynamic.len(), reshape::product(&stated)) {
            (0, _) => {}
            (1, divisor @ 1..) => divisions.push((source_dim, divisor)),
            _ => return None,
        }
    }

    let mut operands = vec![source];
    for (source_dim, divisor) in divisions {
        operands.push(divided_dim(rewriter, source, source_dim, divisor));
    }
    rewriter.set_operands(op, &operands);
    Some(())
}

fn divided_dim(rewriter: &mut Rewriter, source: Value, dim: usize, divisor: i64) -> Value {
    let index = rewriter.index_constant(dim as i64);
    let size = rewriter.insert_value(shaped::build_dim(rewriter, source, index));
    if divisor == 1 {
        return size;
    }

    let divisor = rewriter.index_constant(divisor);
    rewriter.insert_value(arith::Divui::build(size, divisor, Type::index()))
}

/// Folds an upgraded copy of an op that was kept as it is written.
fn fold_kept(folder: &Folder, op: Op) -> Option<Fold> {
    // A module of its own, whose block takes the op's operands.
    let mut ir = Ir::new(folder.dialects());
    let module = ir.create(builtin::Module::build());
    let region = ir.new_region();
    let block = ir.new_block(&folder.operand_types(op));
    ir.append_block(region, block);
    ir.add_region(module, region);

    let mut rewriter = Rewriter::new(&mut ir, folder.hooks, &crate::registry().rewrites, module);
    rewriter.position = Position::End(block);

    let mut operands = rewriter.args(block).to_vec();
    for (stand_in, &original) in operands.iter_mut().zip(folder.operands(op)) {
        let constant =
            folder.constant(original).and_then(|value| rewriter.constant("tosa", &value, folder.ty(original)));
        *stand_in = constant.unwrap_or(*stand_in);
    }
    let copy = rewriter.insert(OpState { operands: operands.as_slice().into(), ..folder.state(op) });

    rewriter.position = Position::Before(copy);
    let today = upgraded(&mut rewriter, copy)?;
    if !Verifier::new(&rewriter, folder.hooks, &rewriter.symbols, &Dominance::default()).keeps_own_rules(today) {
        return None;
    }

    let mut fold = folder.on_copy(&rewriter, &rewriter.symbols, today)?;
    for outcome in &mut fold.outcomes {
        if let Outcome::Value(value) = outcome {
            *value = folder.operand(op, operands.iter().position(|stand_in| stand_in == value)?);
        }
    }
    Some(fold)
}
