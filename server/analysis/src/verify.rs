//! Checks one op at a time, so that an edit checks again only the ops that it can affect.
//!
//! For each op, in this order, a stage runs only if the one before found nothing:
//! - `structure`: dominance, isolation, terminators, successors, symbols;
//! - `definition`: the counts, constraints, relations and traits in the table;
//! - the dialect's own verifiers.
//!
//! An op is checked again when it, the definition of one of its operands, a neighbour in its block or anything inside
//! it changes. A verifier that looks further must say so, through `Verifier::watch` or `Verifier::symbol`.

mod definition;
mod doubt;
mod finding;
mod relations;
mod structure;
mod traits;

pub use finding::{Anchor, Check, Finding};
pub use traits::broadcast_dims;

use crate::{HookTable, Hooks, OpTable, coverage};
use ir::{Attr, Code, Dominance, Name, Op, SymbolIndex, Traits, Type, counted};
use ods::{Defined, Ir, OpNames, TypedOp};
use std::cell::RefCell;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs only on an op that fits its definition in the table. The ops around and inside it may be invalid.
pub type VerifyOp = dyn Fn(&Verifier, Op) -> Check + Sync;
type VerifyTrait = fn(&Verifier, Op) -> Check;

type SuccessorOperands = fn(&Ir, Op, usize) -> Option<Range<usize>>;

#[derive(Default)]
pub struct Verifiers {
    pub ops: HookTable<VerifyOp>,
    /// For every op with a trait or interface of that name, before the op's own verifiers.
    pub traits: Vec<(&'static str, VerifyTrait)>,
    /// As `traits`, for foreign ops alone. Upstream's ops have their own verifiers for these.
    pub foreign_traits: Vec<(&'static str, VerifyTrait)>,
    /// Which operands a branch passes to its successor at an index.
    pub successor_operands: OpTable<SuccessorOperands>,
}

impl HookTable<VerifyOp> {
    #[track_caller]
    pub fn add(&mut self, names: impl OpNames, verify: impl Fn(&Verifier, Op) -> Check + Sync + 'static) {
        self.add_boxed(&names, Box::new(verify));
    }

    #[track_caller]
    pub fn add_typed<T: TypedOp>(&mut self, verify: fn(&Verifier, T) -> Check) {
        self.add(T::NAMES, move |verifier, op| T::cast(verifier, op).map_or(Ok(()), |op| verify(verifier, op)));
    }
}

/// Something beyond an op's surroundings on which its verdict depends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Watch {
    Op(Op),
    Symbol(Name),
}

pub struct Verifier<'a> {
    pub ir: &'a Ir,
    pub hooks: &'a Hooks,
    pub dominance: &'a Dominance,
    symbols: &'a SymbolIndex,
    watches: RefCell<Vec<Watch>>,
}

impl std::ops::Deref for Verifier<'_> {
    type Target = Ir;
    fn deref(&self) -> &Ir {
        self.ir
    }
}

/// The first fault in the op or inside it.
pub fn first_finding(ir: &Ir, hooks: &Hooks, root: Op) -> Option<Finding> {
    let top = ir.ancestors(root).last().unwrap_or(root);
    let (symbols, dominance) = (SymbolIndex::new(ir, top), Dominance::default());
    let verifier = Verifier::new(ir, hooks, &symbols, &dominance);
    let is_error = |finding: &Finding| finding.code.severity() == ir::Severity::Error || finding.code == Code::Misfit;
    ir.walk(root).find_map(|op| verifier.check(op).into_iter().find(is_error))
}

impl<'a> Verifier<'a> {
    pub fn new(ir: &'a Ir, hooks: &'a Hooks, symbols: &'a SymbolIndex, dominance: &'a Dominance) -> Verifier<'a> {
        Verifier { ir, hooks, symbols, dominance, watches: RefCell::default() }
    }

    pub fn check(&self, op: Op) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self.has(op, Traits::OPAQUE) {
            return findings;
        }
        structure::check_place(self, op, &mut findings);
        if let Some(def) = self.def(op) {
            // A fault in one verifier must not cost the user all the other diagnostics. The panic is logged.
            let own = catch_unwind(AssertUnwindSafe(|| self.check_defined(op, def)));
            findings.extend(own.ok().and_then(Result::err));
        }

        findings.into_iter().map(|finding| doubt::weighed(self, finding)).collect()
    }

    /// Whether the op is valid in itself, wherever it stands.
    pub fn keeps_own_rules(&self, op: Op) -> bool {
        self.def(op).is_some_and(|def| self.check_defined(op, def).is_ok())
    }

    /// As `keeps_own_rules`, with the reason. An op without a definition has none to break.
    pub fn check_own_rules(&self, op: Op) -> Check {
        self.def(op).map_or(Ok(()), |def| self.check_defined(op, def))
    }

    fn check_defined(&self, op: Op, def: &'static ods::OpDef) -> Check {
        definition::check(self, op, def)?;
        structure::check_regions(self, op, def)?;
        // What an op yields cannot be told while its terminator cannot be read.
        if self.blocks_in(op).filter_map(|block| self.last_op(block)).any(|last| self.has(last, Traits::OPAQUE)) {
            return Ok(());
        }

        self.check_hand_written_rules(op, def).map_err(|finding| doubt::of_hand_written_rule(self, op, finding))?;
        structure::check_branch(self, op)
    }

    fn check_hand_written_rules(&self, op: Op, def: &ods::OpDef) -> Check {
        let Verifiers { traits, foreign_traits, .. } = &self.hooks.verifiers;
        let foreign_traits = if self.has(op, Traits::FOREIGN) { foreign_traits.as_slice() } else { &[] };

        for (name, verify) in traits.iter().chain(foreign_traits) {
            if def.has_trait(name) {
                verify(self, op)?;
            }
        }
        for hook in self.hooks.verifiers.ops.get(self, op) {
            (hook.run)(self, op).inspect_err(|_| coverage::record(hook.site))?;
        }
        Ok(())
    }

    /// What the ops checked since the last call depend on.
    pub fn take_watches(&self) -> Vec<Watch> {
        self.watches.take()
    }

    /// Declares that the verdict depends on `other`, and gives it back.
    pub fn watch(&self, other: Op) -> Op {
        self.watches.borrow_mut().push(Watch::Op(other));
        other
    }

    /// The op that a symbol reference in `from` means, if any.
    pub fn symbol(&self, from: Op, path: &[Name]) -> Option<Op> {
        self.watches.borrow_mut().extend(path.iter().map(|&name| Watch::Symbol(name)));
        self.symbols.resolve(self, from, path)
    }

    /// The op that the symbol reference in attribute `name` means. `None` if it is one that we cannot read, or if an
    /// unknown op around `op` may provide it.
    pub fn referenced(&self, op: Op, name: &'static str) -> Result<Option<Op>, Finding> {
        let Some((attr, path)) = self.attr(op, name).and_then(|attr| Some((attr, attr.as_symbol()?))) else {
            return Ok(None);
        };
        let in_unknown = |table: Op| self.has(table, Traits::UNKNOWN);
        let through_unknown = (1..path.len()).any(|length| self.symbol(op, &path[..length]).is_some_and(in_unknown));
        match self.symbol(op, path) {
            Some(target) => Ok(Some(target).filter(|&target| !in_unknown(target))),
            None if through_unknown || self.symbol_scope(op).is_none_or(in_unknown) => Ok(None),
            None => {
                Err(Finding::new(op, Code::UndefinedSymbol, format!("`{attr}` is not defined")).at(Anchor::Attr(name)))
            }
        }
    }

    /// The attribute of a constant op that defines the value.
    pub fn constant(&self, value: ir::Value) -> Option<Attr> {
        crate::fold::literal(self, value)
    }

    /// Checks that `op` passes `wanted` in the operands at `range`. `target` names what takes them, as in "`@f` takes".
    pub fn passes(&self, op: Op, range: Range<usize>, wanted: &[Type], target: &str) -> Check {
        let given = self.types(&self.operands(op)[range.clone()]);
        if given.len() != wanted.len() {
            let message =
                format!("{target} {}, but `{}` has {}", counted(wanted.len(), "value"), self.name(op), given.len());
            return Err(Finding::new(op, Code::Signature, message));
        }
        match range.zip(given.iter().zip(wanted)).find(|(_, (given, wanted))| !given.may_equal(**wanted)) {
            Some((index, (given, wanted))) => {
                let message = format!("{target} `{wanted}` here, but the value has type `{given}`");
                Err(Finding::new(op, Code::Signature, message).at(Anchor::Operand(index)))
            }
            None => Ok(()),
        }
    }
}
