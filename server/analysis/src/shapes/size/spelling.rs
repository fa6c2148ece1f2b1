//! Writes a size for users, as in `2 * dim(%t, 1) + 5`.
//!
//! Terms and factors are sorted by their text, since the order of handles depends on the edits that led to the file.

use super::{Atom, Operation, Size, Term};
use ir::Value;

type Namer<'a> = &'a dyn Fn(Value) -> String;

/// The fields are in the order by which terms are sorted: subtractions last, and the number last among its kind.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SpeltTerm {
    is_negative: bool,
    is_constant: bool,
    factors: Vec<String>,
    magnitude: u64,
}

impl Size {
    pub fn spelt(&self, name: Namer) -> String {
        let constant = (self.constant != 0 || self.terms.is_empty()).then(|| Term::constant(self.constant));
        let terms = || self.terms.iter().chain(&constant);
        let leads_with_minus = terms().all(|term| term.coefficient < 0);

        let mut spelt_terms: Vec<SpeltTerm> = terms().map(|term| term.spelt(name, leads_with_minus)).collect();
        spelt_terms.sort();

        let mut text = String::new();
        for SpeltTerm { is_negative, is_constant, mut factors, magnitude } in spelt_terms {
            if magnitude != 1 || is_constant {
                factors.insert(0, magnitude.to_string());
            }

            text += match (text.is_empty(), is_negative) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            text += &factors.join(" * ");
        }
        text
    }

    /// As `spelt`, in parentheses unless it reads as one thing.
    pub fn grouped(&self, name: Namer) -> String {
        let is_single =
            self.as_constant().is_some_and(|number| number >= 0) || self.as_atom().is_some_and(|atom| !atom.is_infix());
        if is_single { self.spelt(name) } else { format!("({})", self.spelt(name)) }
    }
}

impl Term {
    fn spelt(&self, name: Namer, may_follow_unary_minus: bool) -> SpeltTerm {
        let magnitude = self.coefficient.unsigned_abs();
        let stands_alone = self.factors.len() == 1 && magnitude == 1 && !may_follow_unary_minus;

        let factor = |atom: &Atom| match atom.spelt(name) {
            text if atom.is_infix() && !stands_alone => format!("({text})"),
            text => text,
        };
        let mut factors: Vec<String> = self.factors.iter().map(factor).collect();
        factors.sort();

        SpeltTerm { is_negative: self.coefficient < 0, is_constant: factors.is_empty(), factors, magnitude }
    }
}

impl Atom {
    fn is_infix(&self) -> bool {
        match self {
            Atom::Applied(operation, _) => {
                !matches!(operation, Operation::Min | Operation::Max | Operation::Less | Operation::Differs)
            }
            // PyTorch names a size by its formula, as in `32*s1`.
            Atom::Named(named) => named.name.contains(|letter: char| !letter.is_alphanumeric() && letter != '_'),
            _ => false,
        }
    }

    fn spelt(&self, name: Namer) -> String {
        let (operation, sides) = match self {
            Atom::Index(value) => return name(*value),
            Atom::Dim(value, index) => return format!("dim({}, {index})", name(*value)),
            Atom::Element(value, index) => return format!("{}[{index}]", name(*value)),
            Atom::Named(named) => return named.name.replace(char::is_control, " "),
            Atom::Select(parts) => {
                return format!("select({})", parts.each_ref().map(|part| part.spelt(name)).join(", "));
            }
            Atom::Applied(operation, sides) => (operation, sides),
        };

        let is_extreme = matches!(operation, Operation::Min | Operation::Max);
        let spell = if is_extreme { Size::spelt } else { Size::grouped };
        let mut arguments = [spell(&sides.0, name), spell(&sides.1, name)];
        if is_extreme || *operation == Operation::Differs {
            arguments.sort();
        }

        let [left, right] = arguments;
        let word = operation.word();
        match operation {
            Operation::Min | Operation::Max => format!("{word}({left}, {right})"),
            // A comparison binds less tightly than the sum that it may stand in.
            Operation::Less | Operation::Differs => format!("({left} {word} {right})"),
            _ => format!("{left} {word} {right}"),
        }
    }
}

impl Operation {
    fn word(self) -> &'static str {
        match self {
            Operation::FloorDiv => "floordiv",
            Operation::CeilDiv => "ceildiv",
            Operation::Mod => "mod",
            Operation::Min => "min",
            Operation::Max => "max",
            Operation::Quotient => "div",
            Operation::Remainder => "rem",
            Operation::Less => "<",
            Operation::Differs => "!=",
        }
    }
}
