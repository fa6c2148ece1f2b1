//! The rules that all dialects share: where values may be used, how blocks end, and that symbols are unique.

use super::{Anchor, Check, Finding, Verifier};
use crate::require;
use ir::{Block, Code, Op, Region, Traits, Type, Value, counted};
use ods::{NestedDef, OpDef};

/// A value that an op uses twice gets one finding, if the uses are this close. Looking further would be quadratic.
const REPEAT_WINDOW: usize = 8;

/// The rules about the op's place among its neighbours, which hold for unknown ops too.
pub fn check_place(verifier: &Verifier, op: Op, findings: &mut Vec<Finding>) {
    let operands = verifier.operands(op);
    for (index, &operand) in operands.iter().enumerate() {
        let is_repeat = operands[index.saturating_sub(REPEAT_WINDOW)..index].contains(&operand);
        if !is_repeat {
            findings.extend(check_use(verifier, op, index, verifier.origin(operand)).err());
        }
    }

    findings.extend(check_ending(verifier, op).err());
    findings.extend(check_symbol(verifier, op).err());
}

fn check_use(verifier: &Verifier, op: Op, index: usize, value: Value) -> Check {
    let Some(home) = verifier.value_block(value) else { return Ok(()) };
    let Some(region) = verifier.block_region(home) else { return Ok(()) };

    let fault = |code, complaint: &str| {
        let name = verifier.value_name(value).map_or("the value".to_owned(), |name| format!("`{name}`"));
        let finding = Finding::new(op, code, format!("{name} {complaint}")).at(Anchor::Operand(index));
        Err(finding.note(op, Anchor::Definition(value), "defined here"))
    };

    if let Some(isolated) = isolated_op_between(verifier, op, region) {
        let name = verifier.name(isolated);
        return fault(Code::Isolation, &format!("is defined outside the `{name}`, which is isolated from above"));
    }

    // In code that never runs, any value may be used.
    let is_live_code = || verifier.block_of(op).is_some_and(|block| verifier.dominance.is_reachable(verifier, block));
    if verifier.dominance.is_available(verifier, value, op) || !is_live_code() {
        return Ok(());
    }

    if verifier.ancestors(op).any(|around| verifier.block_of(around) == Some(home)) {
        fault(Code::Dominance, "is used before it is defined")
    } else {
        fault(Code::Dominance, "is not defined on every path to this use")
    }
}

/// The innermost op that is isolated from above, holds `op`, and stands in `region` at any depth.
fn isolated_op_between(verifier: &Verifier, op: Op, region: Region) -> Option<Op> {
    let nested = verifier.ancestors(op).take_while(|&around| verifier.region_of(around) != Some(region));
    nested.filter_map(|inner| verifier.parent(inner)).find(|&around| verifier.has(around, Traits::ISOLATED))
}

fn check_ending(verifier: &Verifier, op: Op) -> Check {
    let successors = verifier.successors(op);

    if verifier.has(op, Traits::TERMINATOR) || !successors.is_empty() {
        let is_last = verifier.next(op).is_none_or(|next| verifier.has(next, Traits::OPAQUE));
        require!(is_last, op, Terminator, "`{}` ends its block, but more ops follow it", verifier.name(op));
    }

    for (index, &successor) in successors.iter().enumerate() {
        let is_entry = verifier.block_region(successor).and_then(|region| verifier.entry(region)) == Some(successor);
        require!(!is_entry, op => Anchor::Successor(index), Region, "a region's entry block cannot be branched to");
    }
    Ok(())
}

fn check_symbol(verifier: &Verifier, op: Op) -> Check {
    if verifier.has(op, Traits::UNKNOWN) {
        return Ok(());
    }
    let Some((name, parent)) = verifier.symbol_name(op).zip(verifier.parent(op)) else { return Ok(()) };

    if verifier.has(op, Traits::SYMBOL) {
        let is_in_table = verifier.has(parent, Traits::SYMBOL_TABLE | Traits::UNKNOWN);
        let parent = verifier.name(parent);
        require!(is_in_table, op, Placement, "a symbol must stand in a symbol table, which `{parent}` is not");

        let visibility = verifier.attr(op, "sym_visibility").map(|attr| attr.as_str().unwrap_or_default());
        require!(
            matches!(visibility, None | Some("public" | "private" | "nested")),
            op => Anchor::Attr("sym_visibility"),
            InvalidAttribute,
            "visibility is `public`, `private` or `nested`"
        );
    }

    if let Some(first) = verifier.symbol(op, &[name])
        && first != op
        && verifier.has(parent, Traits::SYMBOL_TABLE)
        && !verifier.has(first, Traits::UNKNOWN)
    {
        let anchor = Anchor::Attr("sym_name");
        let finding = Finding::new(op, Code::RedefinedSymbol, format!("`@{name}` is already defined"));
        return Err(finding.at(anchor).note(first, anchor, "first defined here"));
    }
    Ok(())
}

pub fn check_regions(verifier: &Verifier, op: Op, definition: &OpDef) -> Check {
    for (index, &region) in verifier.regions(op).iter().enumerate() {
        // Only the last of an op's regions can be variadic.
        let Some(part) = definition.regions.get(index).or(definition.regions.last()) else { continue };
        let blocks = verifier.blocks(region);
        check_block_count(verifier, op, part, blocks.len())?;

        let takes_arguments = blocks.first().is_some_and(|&entry| !verifier.args(entry).is_empty());
        let is_allowed = !takes_arguments || !definition.has_trait("NoRegionArguments");
        require!(is_allowed, op, Region, "the regions of `{}` take no arguments", verifier.name(op));

        if !verifier.has(op, Traits::NO_TERMINATOR) || blocks.len() > 1 {
            blocks.iter().try_for_each(|&block| check_terminator(verifier, op, definition, block))?;
        }
    }
    Ok(())
}

fn check_block_count(verifier: &Verifier, op: Op, part: &NestedDef, count: usize) -> Check {
    let name = &part.name;

    if let Some(most) = part.max_blocks.or(verifier.has(op, Traits::SINGLE_BLOCK).then_some(1)) {
        require!(count <= most, op, Region, "`{name}` can have at most {}", counted(most, "block"));
    }
    require!(count >= part.min_blocks, op, Region, "`{name}` needs {}", counted(part.min_blocks, "block"));
    Ok(())
}

fn check_terminator(verifier: &Verifier, op: Op, definition: &OpDef, block: Block) -> Check {
    let Some(last) = verifier.last_op(block) else {
        return Err(Finding::new(op, Code::Terminator, "an empty block needs a terminator").at(Anchor::Label(block)));
    };

    let fits = match &definition.terminator {
        Some(wanted) => verifier.name(last) == wanted || verifier.has(last, Traits::OPAQUE),
        None => verifier.has(last, Traits::TERMINATOR | Traits::UNKNOWN),
    };
    // A terminator with ops after it has the error already.
    if fits || verifier.ops(block).any(|inner| inner != last && verifier.has(inner, Traits::TERMINATOR)) {
        return Ok(());
    }

    let (wanted, blamed, other, note) = match &definition.terminator {
        Some(wanted) => (format!("`{wanted}`"), op, last, "the block ends here"),
        None => ("a terminator".to_owned(), last, op, "the block belongs to this op"),
    };
    let message =
        format!("a block of `{}` must end with {wanted}, not with `{}`", verifier.name(op), verifier.name(last));
    Err(Finding::new(blamed, Code::Terminator, message).note(other, Anchor::Name, note))
}

pub fn check_branch(verifier: &Verifier, op: Op) -> Check {
    let Some(operands_for) = verifier.hooks.verifiers.successor_operands.get(verifier, op).first() else {
        return Ok(());
    };

    for (index, &block) in verifier.successors(op).iter().enumerate() {
        let Some(operands) = operands_for(verifier, op, index) else { continue };
        let wanted = verifier.types(verifier.args(block));
        if wanted.contains(&Type::unknown()) {
            continue;
        }

        let target =
            verifier.block_name(block).map_or("the successor takes".to_owned(), |name| format!("`^{name}` takes"));
        let check = verifier.passes(op, operands, &wanted, &target);
        check.map_err(|finding| finding.note(op, Anchor::Label(block), "the block"))?;
    }
    Ok(())
}
