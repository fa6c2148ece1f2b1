//! A dump of one function lacks the module around it. What depends on that module cannot be judged.

use analysis::verify::Finding;
use asm::Unit;
use ir::Code;

pub fn is_about_missing_module(unit: &Unit, finding: &Finding) -> bool {
    let ir = &unit.ir;
    if !unit.is_dump {
        return false;
    }

    let looks_outside = ir.symbol_scope(finding.op) == Some(unit.root);
    let mut has_reference = false;
    ir.for_each_mention(finding.op, |_| has_reference = true);

    match finding.code {
        Code::UndefinedSymbol => looks_outside,
        Code::Placement => ir.parent(finding.op) == Some(unit.root) || looks_outside && has_reference,
        _ => false,
    }
}
