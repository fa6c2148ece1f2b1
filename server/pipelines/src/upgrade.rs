//! `--upgrade`. Most older forms are read as today's ops and only have to be printed again. This replaces the others.

use analysis::fold::{Fold, Folder, Outcome};
use dialects::prelude::*;
use dialects::support::reshape;
use dialects::tosa::older::upgraded;
use transforms::Rewriter;

pub fn register(registry: &mut Registry) {
    registry.rewrites.passes.add(crate::UPGRADE, "Rewrite older spellings to those of MLIR 22", upgrade);
    registry.hooks.folders.kept = Some(&fold_kept);
}

fn upgrade(r: &mut Rewriter, root: Op) {
    // The spelling is no part of the IR, so the text may change although no op does.
    r.changes += 1;
    for op in r.walk(root).collect::<Vec<_>>() {
        if !r.is_live(op) {
            continue;
        }
        r.position = Position::Before(op);
        if (r.is(op, "tensor.expand_shape") || r.is(op, "memref.expand_shape")) && r.operands(op).len() == 1 {
            add_output_shape(r, op);
        }
        dialects::hlo::older::upgrade_attrs(r, op);
        if !r.kind(op).is_kept() {
            continue;
        }
        let operands = r.operands(op).to_vec();
        let Some(today) = upgraded(r, op) else {
            r.remarks.push((
                op,
                format!("`{}` cannot be upgraded, since its operands or attributes do not tell enough", r.name(op)),
            ));
            continue;
        };
        r.replace(op, &[r.result(today)]);
        for value in operands {
            if let Some(constant) =
                r.defining_op(value).filter(|&op| r.is_live(op) && r.has(op, Traits::CONSTANT) && r.is_unused(value))
            {
                r.erase(constant);
            }
        }
    }
}

/// A group could have one dynamic dim at most, which is the source's dim divided by the others.
fn add_output_shape(r: &mut Rewriter, op: Op) -> Option<()> {
    let (source, ty, groups) = (r.operand(op, 0), r.result_type(op), reshape::groups(r, op)?);
    let (dims, dialect) = (ty.dims()?, if ty.is_tensor() { "tensor" } else { "memref" });
    let mut divisions = Vec::new();
    for (index, group) in groups.into_iter().enumerate() {
        let (dynamic, known): (Vec<i64>, Vec<i64>) = dims.get(group)?.iter().partition(|&&dim| dim == DYNAMIC);
        match (dynamic.len(), reshape::product(&known)) {
            (0, _) => {}
            (1, divisor @ 1..) => divisions.push((index as i64, divisor)),
            _ => return None,
        }
    }
    let mut sizes = Vec::new();
    for (index, divisor) in divisions {
        let index = r.index_constant(index);
        let mut size = r.value(&format!("{dialect}.dim"), &[source, index], Type::index(), &[]);
        if divisor > 1 {
            let divisor = r.index_constant(divisor);
            size = r.value("arith.divui", &[size, divisor], Type::index(), &[]);
        }
        sizes.push(size);
    }
    r.set_operands(op, &[&[source], &sizes[..]].concat());
    Some(())
}

/// Folds an upgraded copy of an op that was kept as it is written.
fn fold_kept(f: &Folder, op: Op) -> Option<Fold> {
    let mut ir = Ir::new(f.dialects());
    let (region, block) = (ir.new_region(), ir.new_block(&f.operand_types(op)));
    ir.append_block(region, block);
    let root = ir.create(OpState::new(ods::built_in().op_kind("builtin.module")));
    ir.add_region(root, region);
    let mut r = Rewriter::new(&mut ir, f.hooks, &crate::registry().rewrites, root);
    r.position = Position::End(block);
    let mut operands = r.args(block).to_vec();
    for (copy, &original) in operands.iter_mut().zip(f.operands(op)) {
        *copy = f.constant(original).and_then(|value| r.constant("tosa", &value, f.ty(original))).unwrap_or(*copy);
    }
    let copy = r.insert(OpState { operands: operands.as_slice().into(), ..f.state(op) });
    r.position = Position::Before(copy);
    let today = upgraded(&mut r, copy)?;
    let dominance = Dominance::default();
    Verifier::new(&r, f.hooks, &r.symbols, &dominance).keeps_own_rules(today).then_some(())?;
    let mut fold = f.on_copy(&r, &r.symbols, today)?;
    for outcome in &mut fold.outcomes {
        if let Outcome::Value(value) = outcome {
            *value = f.operand(op, operands.iter().position(|copy| copy == value)?);
        }
    }
    Some(fold)
}
