//! Finds undefined and redefined values, and uses that state the wrong type.

use super::Scope;
use crate::{Problem, Span, Unit, UseSite};
use ir::{Code, Name, Op, Region, Severity, Traits, Value, ValueDef, counted};
use ods::Defined;

/// The same complaint is made once, if the uses are this close. Looking further would be quadratic.
const REPEAT_WINDOW: usize = 8;

impl Unit {
    /// Adds the problems in the op's own text.
    pub fn naming_problems(&self, op: Op, problems: &mut Vec<Problem>) {
        for (scope, name, value) in self.groups(op) {
            if let Some((first, span)) = self.clashing(scope, name, value).zip(self.definition_span(value)) {
                let message = format!("`%{name}` is already defined");
                let related = self.note(first, "first defined here");
                problems.push(Problem { span, code: Code::RedefinedValue, message, related });
            }
        }

        for (index, (site, &operand)) in self.certain_uses(op).iter().zip(self.ir.operands(op)).enumerate() {
            let ValueDef::StandIn(origin) = self.ir.value_def(operand) else { continue };
            let span = self.operand_span(op, index).unwrap_or_default();

            let problem = match origin {
                Some(origin) if self.ir.ty(origin).may_equal(site.ty) => continue,
                Some(origin) => self.type_mismatch(op, site, origin, span),
                None => self.undefined_value(op, site, span),
            };
            if problems.iter().rev().take(REPEAT_WINDOW).all(|earlier| earlier.message != problem.message) {
                problems.push(problem);
            }
        }
    }

    /// An opaque op's other mentions of values may be definitions.
    fn certain_uses(&self, op: Op) -> &[UseSite] {
        let sites = self.use_sites(op);
        if !self.ir.has(op, Traits::OPAQUE) {
            return sites;
        }
        &sites[..self.ops[op].rare.as_ref().map_or(0, |rare| rare.certain_uses)]
    }

    fn note(&self, value: Value, text: &str) -> Option<(Span, String)> {
        Some((self.definition_span(value)?, text.to_owned()))
    }

    /// An earlier definition that is still in scope where the value is defined.
    fn clashing(&self, scope: Scope, name: Name, value: Value) -> Option<Value> {
        let Scope::Region(region) = scope else { return None };

        // Whether names are shadowed across these ops is up to their parsers.
        let outward = |&inner: &Region| {
            let owner = self.ir.region_op(inner)?;
            if self.ir.has(owner, Traits::ISOLATED | Traits::UNKNOWN) { None } else { self.ir.region_of(owner) }
        };
        let mut regions = std::iter::successors(Some(region), outward);
        if !self.scopes.has_had_rivals {
            regions.next();
        }

        let clashes = |&other: &Value| {
            other != value
                && self.birth(other) < self.birth(value)
                && (self.is_certain(other) || self.is_certain(value))
        };

        let first_in = |region| self.scopes.values.get(&(Scope::Region(region), name))?.first().copied();
        regions.filter_map(first_in).find(clashes)
    }

    /// Whether the text surely defines the value. A broken op's results are a guess, and a broken label may name a
    /// value twice.
    pub(crate) fn is_certain(&self, value: Value) -> bool {
        if !self.ir.ty(value).is_unknown() {
            return true;
        }

        let Some(op) = self.ir.defining_op(value) else { return false };
        let problems = self.ops[op].rare.as_ref().map_or(&[][..], |rare| &rare.problems);

        self.ir.name(op).contains('.') && problems.iter().all(|problem| problem.code.severity() != Severity::Error)
    }

    fn type_mismatch(&self, op: Op, site: &UseSite, origin: Value, span: Span) -> Problem {
        let ty = self.ir.ty(origin);
        let name = self.ir.value_name(origin).map_or(String::new(), |name| name.to_string());
        let message = format!("`{name}` has type `{ty}`, but is used here as `{}`", site.ty);
        let related = self.note(origin, &format!("defined here as `{ty}`"));

        // Either type may come from a definition that is not the op's.
        let mut parties = [Some(op), self.ir.defining_op(origin)].into_iter().flatten();
        match parties.find(|&party| self.ir.has(party, Traits::UNCERTAIN)).and_then(|party| self.ir.def(party)) {
            Some(definition) => {
                Problem { span, code: Code::Misfit, message: definition.with_caveat(&message), related }
            }
            None => Problem { span, code: Code::TypeMismatch, message, related },
        }
    }

    fn undefined_value(&self, op: Op, site: &UseSite, span: Span) -> Problem {
        let name = site.name;
        let Some(first) = self.lookup(op, name) else {
            let message = format!("`%{name}` is not defined here");
            return Problem { span, code: Code::UndefinedValue, message, related: None };
        };

        let size = (0..).take_while(|&member| self.member(first, member).is_some()).count();
        let message = format!("`%{name}` names {}, so there is no `#{}`", counted(size, "value"), site.member);
        Problem { span, code: Code::UndefinedValue, message, related: self.note(first, "defined here") }
    }
}
