//! Reads the header of a function or a module again, and keeps its body.
//!
//! Such an op ends with its body, so what follows it cannot change how it is read either.

use crate::source::{RegionContext, RegionSource};
use crate::{Argument, Parser, Span, Unit};
use ir::{Name, Op, Region, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// What the ops in a body do not depend on, except for its terminators. They may read any other attribute of its op.
const SIGNATURE_ATTRS: [&str; 5] = ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

/// The body at which the parser is to stop.
#[derive(Clone, Copy)]
pub(crate) struct KeptBody {
    /// Where its `{` stands.
    brace: u32,
    context: RegionContext,
    depth: u32,
    pub is_reached: bool,
}

/// An op, and the same op as it has been read again without its body.
pub struct Header {
    pub op: Op,
    pub(super) reread: Op,
    /// For each argument that `reread` has, the old one that stays in its place.
    kept_arguments: Vec<Option<Value>>,
    pub dropped_arguments: Vec<Value>,
}

impl Parser<'_> {
    /// If the body that is kept starts at `brace`, gives the region its arguments and passes the rest of the input.
    pub(crate) fn skip_kept_body(
        &mut self,
        brace: u32,
        region: Region,
        context: RegionContext,
        arguments: &[Argument],
    ) -> bool {
        let is_alike =
            |kept: &KeptBody| kept.brace == brace && kept.depth == self.depth && kept.context.reads_like(&context);
        let Some(kept) = self.kept_body.filter(is_alike) else { return false };

        // While the braces are unbalanced, the indentation decides where the body ends.
        if !self.input.balanced && kept.context != context {
            return false;
        }

        self.add_block(region, arguments);
        self.unit.regions[region] = RegionSource { span: Span::at(brace, 1).since(self.op.start), context };
        self.kept_body = Some(KeptBody { is_reached: true, ..kept });
        self.seek(self.input.base + self.input.text.len() as u32);
        true
    }
}

impl Unit {
    /// Whether the op has been read without a problem, and only a location can follow its one region.
    pub(crate) fn is_closed(&self, op: Op) -> bool {
        self.ops[op].rare.as_ref().is_some_and(|rare| rare.is_closed && rare.problems.is_empty())
    }

    pub(crate) fn body_span(&self, op: Op) -> Option<Span> {
        self.region_span(*self.ir.regions(op).first().filter(|_| self.is_closed(op))?)
    }

    /// Whether the op's body can stay through a change that ends at `end`.
    pub(super) fn can_keep_body(&self, op: Op, end: u32) -> bool {
        let entry = self
            .ir
            .body(op, 0)
            .filter(|&entry| self.ir.block_name(entry).is_none() && self.ir.first_op(entry).is_some());
        entry.is_some() && self.body_span(op).is_some_and(|body| end <= body.start)
    }

    pub(super) fn kept_body(&self, op: Op, depth: u32) -> Option<KeptBody> {
        let context = self.regions[*self.ir.regions(op).first()?].context;
        Some(KeptBody { brace: self.body_span(op)?.start, context, depth, is_reached: false })
    }

    /// `None` if the body of `op` may mean something else under the new header.
    pub(super) fn header(&self, op: Op, reread: Op) -> Option<Header> {
        let ir = &self.ir;
        let other_attrs = |op: Op| ir.attrs(op).iter().filter(|(name, _)| !SIGNATURE_ATTRS.contains(&name.as_str()));
        if !self.is_closed(reread) || ir.name(reread) != ir.name(op) || !other_attrs(op).eq(other_attrs(reread)) {
            return None;
        }

        let old = ir.args(ir.body(op, 0)?);
        let name_of = |value: Value| Some(ir.value_name(value)?.name);
        let mut by_name: FxHashMap<Option<Name>, Value> =
            old.iter().map(|&argument| (name_of(argument), argument)).collect();

        let namesake = |&new: &Value| by_name.remove(&name_of(new)).filter(|&old| ir.ty(old) == ir.ty(new));
        let kept_arguments: Vec<Option<Value>> = ir.args(ir.body(reread, 0)?).iter().map(namesake).collect();

        let kept: FxHashSet<Value> = kept_arguments.iter().flatten().copied().collect();
        let dropped_arguments: Vec<Value> = old.iter().copied().filter(|argument| !kept.contains(argument)).collect();

        // An implied op has no text by which its operands could be bound again.
        let has_written_users =
            dropped_arguments.iter().flat_map(|&argument| ir.users(argument)).all(|user| self.is_written(user));
        has_written_users.then_some(Header { op, reread, kept_arguments, dropped_arguments })
    }

    /// Gives the op its new header, and adds the ops that this affects. Returns the arguments in their new order. The
    /// dropped ones stay in the block, nameless, until their users have been bound again.
    pub(super) fn replace_header(&mut self, header: &Header, affected: &mut FxHashSet<Op>) -> Vec<Value> {
        let Header { op, reread, .. } = *header;
        let (Some(entry), Some(new_entry)) = (self.ir.body(op, 0), self.ir.body(reread, 0)) else { return Vec::new() };

        self.undeclare(op);
        self.move_header(op, reread);
        *self.ir.attrs_mut(op) = self.ir.attrs(reread).clone();

        let mut changed_names = Vec::new();
        for &dropped in &header.dropped_arguments {
            changed_names.extend(self.ir.value_name(dropped));
            affected.extend(self.ir.users(dropped));
            self.ir.set_value_name(dropped, None);
        }

        let mut arguments = Vec::new();
        for (new, kept) in self.ir.args(new_entry).to_vec().into_iter().zip(&header.kept_arguments) {
            let argument = kept.unwrap_or_else(|| self.ir.add_arg(entry, self.ir.ty(new)));
            self.ir.set_value_name(argument, self.ir.value_name(new));
            self.definitions[argument] = self.definitions[new];

            changed_names.extend(self.ir.value_name(new).filter(|_| kept.is_none()));
            arguments.push(argument);
        }

        self.declare(self.groups(op));
        for name in changed_names {
            self.add_affected_by_name(entry, name.name, false, affected);
        }

        // A return is checked against the signature.
        affected.extend(self.ir.blocks_in(op).filter_map(|block| self.ir.last_op(block)));
        self.discard(&[reread]);
        arguments
    }

    /// Makes the op's offsets count from where its new header starts.
    fn move_header(&mut self, op: Op, reread: Op) {
        let (old_start, new_start) = (self.starts[op], self.starts[reread]);
        self.shift_inside(op, |offset| (offset + old_start).saturating_sub(new_start));
        self.starts.set(op, new_start);
        self.ops[op].name = self.ops[reread].name;

        let region = self.ir.regions(op)[0];
        let context = self.regions[self.ir.regions(reread)[0]].context;

        // With the header indented otherwise, any line of the body may now disagree with the braces.
        if let Some(body) = self.region_span(region).filter(|_| self.regions[region].context != context) {
            self.dispute(body);
        }
        self.regions[region].context = context;
    }
}
