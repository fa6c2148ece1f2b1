//! Reads ops that are spelt as in an earlier release.

mod spelling;
mod types;

pub use spelling::Spelling;
pub use types::upgrade_types;

use crate::syntax::{ParseOp, PrintOp};
use crate::{Error, Parser, Problem, Result, Syntax, Unit};
use ir::{Attr, Code, Op, Traits, Type};
use ods::{OpDef, ValueGroup};
use ods::{OpKind, OpState};

/// A year and month of MLIR's development, as in `2110`.
pub type Month = u16;

/// One way in which an op used to be written.
#[derive(Clone, Copy, Default)]
pub struct OlderForm {
    pub name: &'static str,
    /// The op that it is read as.
    pub today: &'static str,
    /// When the form went out of use.
    pub until: Month,
    /// Its syntax, if that is not today's. `Error::Unsupported` says that the text has this form, but is left unread.
    pub parse: Option<ParseOp>,
    pub print: Option<PrintOp>,
    /// Whether the op that has been read has this form. If so, it may bring the op's attributes up to date.
    pub applies: Option<fn(&mut Parser) -> bool>,
    /// Whether an op that was read in today's form could not have been written so in this one. The chunk then mixes
    /// both, and today's is printed for all ops of that name.
    pub is_ruled_out_by: Option<fn(&ods::Ir, ir::Op) -> bool>,
    /// The older and today's name of an attribute.
    pub renamed_attr: Option<(&'static str, &'static str)>,
    /// Today's op would need other ops around it. So this one is kept as an unknown op without effects.
    pub is_kept: bool,
    /// Whether its name, though bare, tells it apart even among the ops of an unknown region.
    pub is_unmistakable: bool,
    /// What has changed besides the name.
    pub change: &'static str,
}

/// What is out of date in an op's text.
#[derive(Clone, Copy)]
pub struct Dated {
    pub form: &'static OlderForm,
    /// Whether today's name and `upgrade_types` are all that the text needs.
    pub is_name_only: bool,
}

/// Later forms differ from today's in spelling only.
const LOOSER_RULES: Month = 2503;

const LAYOUT: OlderForm = OlderForm {
    name: "",
    today: "",
    until: 2208,
    parse: None,
    print: None,
    applies: None,
    is_ruled_out_by: None,
    renamed_attr: None,
    is_kept: false,
    is_unmistakable: false,
    change: "the layout `offset: o, strides: […]` is now `strided<[…], offset: o>`",
};
const SEGMENTS: OlderForm = OlderForm {
    until: 2307,
    change: "`operand_segment_sizes` is now `operandSegmentSizes`, an `array<i32>`",
    ..LAYOUT
};

impl Parser<'_> {
    /// Reads what follows the op's name, which is `written`.
    pub(super) fn any_form(&mut self, written: &str) -> Result<()> {
        let (forms, kind, start) = (self.older_forms(written), self.op.state.kind, self.previous_end);
        let mut failure = None;
        if kind.definition.is_some() || forms.is_empty() {
            self.warn_if_unknown();
            match self.current_form().or_else(|failure| self.newer_form(start, failure)) {
                Ok(()) => {
                    for form in forms.iter().filter(|form| form.parse.is_none()) {
                        self.op.state.kind = self.dialects().op_kind(form.today);
                        if (form.applies.is_some() || form.is_bare() && kind.name == form.today) && self.adopt(form) {
                            return Ok(());
                        }
                    }
                    self.op.state.kind = kind;
                    return Ok(());
                }
                Err(error) => failure = Some((error, kind)),
            }
        }
        for form in forms {
            // A region is never read twice, or nested errors would take exponential time.
            if !self.op.state.regions.is_empty() {
                break;
            }
            self.start_again(start, self.dialects().op_kind(form.today));
            self.op.is_older = form.is_bare();
            let parse = form.parse.filter(|_| !self.op.generic).unwrap_or(|p| p.current_form());
            match parse(self) {
                Ok(()) if self.adopt(form) => return Ok(()),
                Ok(()) => {}
                Err(Error::Unsupported) if form.parse.is_some() => return Err(Error::Unsupported),
                Err(error) => drop(failure.get_or_insert((error, self.op.state.kind))),
            }
        }
        let (error, kind) = failure.unwrap_or((Error::Unsupported, kind));
        self.op.state.kind = kind;
        Err(error)
    }

    pub(super) fn older_forms(&self, written: &str) -> &'static [&'static OlderForm] {
        let older = &self.input.syntax.older;
        let name = written.strip_prefix(older.bare_prefix).unwrap_or(written);
        let Some(&forms) = older.by_name.get(name) else { return &[] };

        // A user may define an op as it used to be.
        let is_users = self.dialects().documentation(written).is_some();
        if is_users || forms.iter().all(|form| self.is_spelt_so_today(form)) {
            return &[];
        }

        // Elsewhere, a bare name may be one of the surrounding op's dialect.
        let could_be_older = match self.op.generic {
            _ if name.contains('.') => true,
            true => name != written,
            false if self.context.lenient => self.context.is_older || forms.iter().any(|form| form.is_unmistakable),
            false => older.bare_within.contains(&self.context.default_dialect),
        };
        if could_be_older { forms } else { &[] }
    }

    /// Whether the form's bare name is today's, since the region lets its ops drop their dialect's prefix.
    fn is_spelt_so_today(&self, form: &OlderForm) -> bool {
        !self.op.generic && form.today.split_once('.') == Some((self.context.default_dialect, form.name))
    }

    /// The name of the op around the one being read.
    pub fn parent_name(&self) -> &'static str {
        self.context.owner
    }

    pub fn is_in_older_function(&self) -> bool {
        self.context.is_older
    }

    /// What has been read of the op.
    pub fn op_text(&self) -> &str {
        self.lexer.slice(self.span_from(self.op.name.end))
    }

    pub(super) fn start_again(&mut self, offset: u32, kind: &'static OpKind) {
        self.seek(offset);
        (self.op.state, self.op.dated) = (OpState::new(kind), None);
        self.op.is_newer = false;
        self.op.has_newer_meaning = false;
        self.op.uses.clear();
        self.op.successors.clear();
        self.op.problems.clear();
        self.op.location_aliases.clear();
    }

    /// Gives whether the op that has been read has the form.
    fn adopt(&mut self, form: &'static OlderForm) -> bool {
        let attr_count = self.attrs().iter().count();
        if self.is_spelt_so_today(form) || form.applies.is_some_and(|applies| !applies(self)) {
            return false;
        }
        let has_same_text =
            self.op.dated.is_none_or(|dated| dated.is_name_only) && self.attrs().iter().count() == attr_count;
        if let Some((value, new)) = form.renamed_attr.and_then(|(old, new)| Some((self.attrs().remove(old)?, new))) {
            self.set_attr(new, value);
        }
        if form.is_kept {
            self.op.state.kind = ods::undefined_kind(form.name, Traits::UNKNOWN | Traits::NO_EFFECTS);
        }
        let is_name_only = form.change.is_empty() && form.parse.is_none() && has_same_text;
        self.date(Dated { form, is_name_only });
        true
    }

    fn date(&mut self, dated: Dated) {
        let OlderForm { name, today, change, .. } = *dated.form;
        let message = match change {
            _ if name.is_empty() => change.to_owned(),
            "" => format!("`{name}` is now spelt `{today}`"),
            _ if name == today => format!("`{name}` has changed: {change}"),
            _ => format!("`{name}` is now spelt `{today}`, and {change}"),
        };
        // An alias has no op that a hint could stand on.
        if self.op.name.end > 0 {
            self.op.problems.push(Problem { span: self.op.name, code: Code::OlderSpelling, message, related: None });
        }
        self.op.dated = Some(dated);
    }

    /// `offset: ?, strides: [?, 1]` in a memref type.
    pub(crate) fn older_layout(&mut self) -> Result<Attr> {
        let size = |p: &mut Self| if p.eat("?") { Ok(ir::DYNAMIC) } else { p.integer() };
        ["offset", ":"].into_iter().try_for_each(|token| self.expect(token))?;
        let offset = size(self)?;
        [",", "strides", ":"].into_iter().try_for_each(|token| self.expect(token))?;
        let strides = self.list("[]", size)?;
        self.date(Dated { form: &LAYOUT, is_name_only: true });
        Ok(Attr::strided(strides, offset))
    }

    pub(super) fn adopt_older_segments(&mut self) {
        for (old, new) in spelling::SEGMENT_NAMES {
            if self.op_def().is_some_and(|def| def.is_property(new))
                && let Some(sizes) = self.attrs().remove(old)
            {
                self.set_attr(new, sizes.to_ints().map_or(sizes, |sizes| Attr::i32_array(&sizes)));
                self.date(Dated { form: &SEGMENTS, is_name_only: false });
            }
        }
    }

    /// In a function of another release, an op that does not fit today's definition becomes an unknown one.
    pub(super) fn excuse_misfit(&mut self, outcome: Result<()>) -> Result<()> {
        let kind = self.op.state.kind;
        let Some(def) = self.op_def().filter(|_| self.context.is_older && may_have_changed(self.input.syntax, kind))
        else {
            return outcome;
        };
        let (reason, outcome) = match outcome {
            Ok(()) if self.fits(def) => return Ok(()),
            Ok(()) => {
                self.op.state.kind = ods::undefined_kind(&kind.name, Traits::UNKNOWN);
                (String::new(), Ok(()))
            }
            Err(Error::Invalid(problem)) if !matches!(problem.code, Code::Limit | Code::UndefinedAlias) => {
                (format!(": {}", problem.message), Err(Error::Unsupported))
            }
            other => return other,
        };
        let message = format!("this is not MLIR 22's `{}`, so it counts as an unknown op{reason}", kind.name);
        self.op.problems.push(Problem { span: self.op.name, code: Code::UnknownOp, message, related: None });
        outcome
    }

    pub(super) fn fits(&self, def: &OpDef) -> bool {
        let state = &self.op.state;
        let take = |groups: &[ValueGroup], types: &[Type], segments: &str| {
            let sizes = state.attrs.get(segments).and_then(Attr::as_dense_array);
            ods::split_groups(groups, types.len(), sizes).is_some_and(|ranges| {
                let takes = |(group, range): (&ValueGroup, std::ops::Range<usize>)| {
                    !types[range].iter().any(|&ty| group.constraint.rejects_type(ty))
                };
                groups.iter().zip(ranges).all(takes)
            })
        };
        let has = |attr: &ods::AttrDef| {
            state.attrs.get(&attr.name).map_or(attr.optional, |value| !attr.constraint.rejects_attr(value))
        };
        take(&def.operands, &self.operand_types(), ods::OPERAND_SEGMENTS)
            && take(&def.results, &state.result_types, ods::RESULT_SEGMENTS)
            && def.attrs.iter().all(has)
            && (def.regions.len() == state.regions.len() || def.regions.iter().any(|region| region.variadic))
    }
}

fn may_have_changed(syntax: &Syntax, kind: &OpKind) -> bool {
    !syntax.older.stable_dialects.contains(&kind.dialect())
}

impl OlderForm {
    /// Whether it has no dialect in its name, as the ops of `std` and `builtin` had not.
    fn is_bare(&self) -> bool {
        !self.name.contains('.')
    }
}

impl Unit {
    pub fn dated(&self, op: Op) -> Option<Dated> {
        self.ops[op].rare.as_ref()?.dated
    }

    pub(super) fn is_dated(&self) -> bool {
        !self.dated_dialects.is_empty()
    }

    /// Counts an op that has been read, or with a `change` of -1 one that is about to be erased.
    pub(super) fn count_dated(&mut self, op: Op, change: isize) {
        if self.ir.regions(op).iter().any(|&region| self.regions[region].context.is_older) {
            self.older_bodies += change;
        }
        if self.ops[op].rare.as_ref().is_some_and(|rare| rare.is_newer) {
            self.newer_ops += change;
        }
        if let Some(dated) = self.dated(op) {
            *self.dated_dialects.entry((self.ir.kind(op).dialect(), dated.form.until <= LOOSER_RULES)).or_default() +=
                change;
            self.dated_dialects.retain(|_, count| *count > 0);
        }
    }

    /// Whether the op's function or its dialect is spelt as in another release, where its rules may have been different.
    pub fn had_other_rules(&self, syntax: &Syntax, op: Op) -> bool {
        let kind = self.ir.kind(op);
        if self.is_newer() && syntax.newer.loosened.contains(&kind.name.as_str()) {
            return true;
        }

        may_have_changed(syntax, kind)
            && (self.is_in_older_function(op) || self.dated_dialects.contains_key(&(kind.dialect(), true)))
    }

    /// Whether the text is from before `func` had a dialect.
    pub fn is_from_2020(&self) -> bool {
        self.is_dated() && self.older_bodies > 0
    }

    pub fn is_in_older_function(&self, op: Op) -> bool {
        self.ir.region_of(op).is_some_and(|region| self.regions[region].context.is_older)
    }
}
