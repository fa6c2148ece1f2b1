//! The rules that all dialects share: where values may be used, how blocks end, and that symbols are unique.

use super::{Anchor, Check, Finding, Verifier};
use crate::require;
use ir::{Code, Op, Traits, Value, counted};
use ods::OpDef;

/// The rules about the op's place among its neighbours, which hold for unknown ops too.
pub fn check_place(v: &Verifier, op: Op, findings: &mut Vec<Finding>) {
    let operands = v.operands(op);
    for (index, &operand) in operands.iter().enumerate() {
        if !operands[index.saturating_sub(8)..index].contains(&operand) {
            findings.extend(check_use(v, op, index, v.origin(operand)).err());
        }
    }
    findings.extend(check_ending(v, op).err());
    findings.extend(check_symbol(v, op).err());
}

fn check_use(v: &Verifier, op: Op, index: usize, value: Value) -> Check {
    let Some(region) = v.value_block(value).and_then(|block| v.block_region(block)) else { return Ok(()) };
    let fault = |code, complaint: &str| {
        let name = v.value_name(value).map_or("the value".to_owned(), |name| format!("`{name}`"));
        let finding = Finding::new(op, code, format!("{name} {complaint}")).at(Anchor::Operand(index));
        Err(finding.note(op, Anchor::Definition(value), "defined here"))
    };
    let mut inside = v.ancestors(op).take_while(|&around| v.region_of(around) != Some(region));
    if let Some(isolated) = inside.find_map(|inner| v.parent(inner).filter(|&around| v.has(around, Traits::ISOLATED))) {
        return fault(
            Code::Isolation,
            &format!("is defined outside the `{}`, which is isolated from above", v.name(isolated)),
        );
    }
    let is_live_code = || v.block_of(op).is_some_and(|block| v.dominance.is_reachable(v, block));
    if v.dominance.is_available(v, value, op) || !is_live_code() {
        return Ok(());
    }
    let same_block = v.ancestors(op).any(|around| v.block_of(around) == v.value_block(value));
    fault(
        Code::Dominance,
        if same_block { "is used before it is defined" } else { "is not defined on every path to this use" },
    )
}

fn check_ending(v: &Verifier, op: Op) -> Check {
    if v.has(op, Traits::TERMINATOR) || !v.successors(op).is_empty() {
        let is_last = v.next(op).is_none_or(|next| v.has(next, Traits::OPAQUE));
        require!(is_last, op, Terminator, "`{}` ends its block, but more ops follow it", v.name(op));
    }
    for (index, &successor) in v.successors(op).iter().enumerate() {
        let is_entry = v.block_region(successor).and_then(|region| v.entry(region)) == Some(successor);
        require!(!is_entry, op => Anchor::Successor(index), Region, "a region's entry block cannot be branched to");
    }
    Ok(())
}

fn check_symbol(v: &Verifier, op: Op) -> Check {
    if v.has(op, Traits::UNKNOWN) {
        return Ok(());
    }
    let Some((name, parent)) = v.symbol_name(op).zip(v.parent(op)) else { return Ok(()) };
    let anchor = Anchor::Attr("sym_name");
    if v.has(op, Traits::SYMBOL) {
        let in_table = v.has(parent, Traits::SYMBOL_TABLE | Traits::UNKNOWN);
        require!(in_table, op, Placement, "a symbol must stand in a symbol table, which `{}` is not", v.name(parent));
        let visibility = v.attr(op, "sym_visibility").map(|attr| attr.as_str().unwrap_or_default());
        let is_valid = matches!(visibility, None | Some("public" | "private" | "nested"));
        require!(is_valid, op => Anchor::Attr("sym_visibility"), InvalidAttribute, "visibility is `public`, `private` or `nested`");
    }
    match v.symbol(op, &[name]).filter(|_| v.has(parent, Traits::SYMBOL_TABLE)) {
        Some(first) if first != op && !v.has(first, Traits::UNKNOWN) => {
            let finding = Finding::new(op, Code::RedefinedSymbol, format!("`@{name}` is already defined"));
            Err(finding.at(anchor).note(first, anchor, "first defined here"))
        }
        _ => Ok(()),
    }
}

pub fn check_regions(v: &Verifier, op: Op, def: &OpDef) -> Check {
    let name = v.name(op);
    for (index, &region) in v.regions(op).iter().enumerate() {
        let (blocks, Some(part)) = (v.blocks(region), def.regions.get(index).or(def.regions.last())) else { continue };
        let most = part.max_blocks.or(v.has(op, Traits::SINGLE_BLOCK).then_some(1)).unwrap_or(usize::MAX);
        require!(blocks.len() <= most, op, Region, "`{}` can have at most {}", part.name, counted(most, "block"));
        require!(
            blocks.len() >= part.min_blocks,
            op,
            Region,
            "`{}` needs {}",
            part.name,
            counted(part.min_blocks, "block")
        );
        let has_args = blocks.first().is_some_and(|&entry| !v.args(entry).is_empty());
        require!(
            !has_args || !def.has_trait("NoRegionArguments"),
            op,
            Region,
            "the regions of `{name}` take no arguments"
        );
        if v.has(op, Traits::NO_TERMINATOR) && blocks.len() == 1 {
            continue;
        }
        for &block in blocks {
            let Some(last) = v.last_op(block) else {
                return Err(
                    Finding::new(op, Code::Terminator, "an empty block needs a terminator").at(Anchor::Label(block))
                );
            };
            let fits = match &def.terminator {
                Some(wanted) => v.name(last) == wanted || v.has(last, Traits::OPAQUE),
                None => v.has(last, Traits::TERMINATOR | Traits::UNKNOWN),
            };
            // A terminator with ops after it has the error already.
            if !fits && !v.ops(block).any(|inner| inner != last && v.has(inner, Traits::TERMINATOR)) {
                let wanted = def.terminator.as_ref().map_or("a terminator".to_owned(), |wanted| format!("`{wanted}`"));
                let message = format!("a block of `{name}` must end with {wanted}, not with `{}`", v.name(last));
                let (blamed, other) = if def.terminator.is_some() { (op, last) } else { (last, op) };
                let note = if other == op { "the block belongs to this op" } else { "the block ends here" };
                return Err(Finding::new(blamed, Code::Terminator, message).note(other, Anchor::Name, note));
            }
        }
    }
    Ok(())
}

pub fn check_branch(v: &Verifier, op: Op) -> Check {
    let Some(operands_for) = v.hooks.verifiers.successor_operands.get(v, op).first() else { return Ok(()) };
    for (index, &block) in v.successors(op).iter().enumerate() {
        let wanted = v.types(v.args(block));
        if let Some(range) = operands_for(v, op, index).filter(|_| !wanted.contains(&ir::Type::unknown())) {
            let target =
                v.block_name(block).map_or("the successor takes".to_owned(), |name| format!("`^{name}` takes"));
            v.passes(op, range, &wanted, &target)
                .map_err(|finding| finding.note(op, Anchor::Label(block), "the block"))?;
        }
    }
    Ok(())
}
