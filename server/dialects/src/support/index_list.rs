//! Lists such as `[%i, 4, 1]`, stored as an array in which `DYNAMIC` stands for the next of a group of operands.

use analysis::fold::{Fold, literal};
use analysis::verify::{Finding, Verifier};
use asm::{DirectiveArgument, Error, Operand, Parser, Parts, Printer};
use ir::{Attr, Code, DYNAMIC, Op, Value};
use ods::{Defined, Ir};
use transforms::Rewriter;

/// An entry of such a list.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Mixed {
    Static(i64),
    Dynamic(Value),
}

impl Mixed {
    /// `None` unless there is a value for each `DYNAMIC`.
    pub fn merge(numbers: &[i64], values: &[Value]) -> Option<Vec<Mixed>> {
        let mut values = values.iter().copied();

        let mut list = Vec::with_capacity(numbers.len());
        for &number in numbers {
            list.push(if number == DYNAMIC { Mixed::Dynamic(values.next()?) } else { Mixed::Static(number) });
        }

        values.next().is_none().then_some(list)
    }

    /// The numbers of a list, with `DYNAMIC` for each value, and the values.
    pub fn split(list: &[Mixed]) -> (Vec<i64>, Vec<Value>) {
        (numbers(list), list.iter().filter_map(|entry| entry.as_dynamic()).collect())
    }

    pub fn as_static(self) -> Option<i64> {
        match self {
            Mixed::Static(number) => Some(number),
            Mixed::Dynamic(_) => None,
        }
    }

    pub fn as_dynamic(self) -> Option<Value> {
        match self {
            Mixed::Static(_) => None,
            Mixed::Dynamic(value) => Some(value),
        }
    }

    /// The entry as the outcome of a fold.
    pub fn fold(self, rule: &'static str) -> Fold {
        match self {
            Mixed::Static(number) => Fold::constant(Attr::index(number), rule),
            Mixed::Dynamic(value) => Fold::value(value, rule),
        }
    }

    /// A number becomes a constant op.
    pub fn value(self, rewriter: &mut Rewriter) -> Value {
        match self {
            Mixed::Static(number) => rewriter.index_constant(number),
            Mixed::Dynamic(value) => value,
        }
    }

    /// The entry, static if it is a constant.
    pub fn known(self, ir: &Ir) -> Mixed {
        let constant = self.as_dynamic().and_then(|value| literal(ir, value)?.as_i64());
        match constant {
            Some(number) if number != DYNAMIC => Mixed::Static(number),
            _ => self,
        }
    }

    pub fn is(self, ir: &Ir, number: i64) -> bool {
        self.known(ir) == Mixed::Static(number)
    }

    /// Whether the lists are equal, be an entry static in one and a constant in the other.
    pub fn same(ir: &Ir, first: &[Mixed], second: &[Mixed]) -> bool {
        let known = |entry: &Mixed| entry.known(ir);
        first.iter().map(known).eq(second.iter().map(known))
    }

    /// The list with those constants made static that are `allowed`.
    pub fn with_constants(ir: &Ir, list: &[Mixed], allowed: impl Fn(i64) -> bool) -> Vec<Mixed> {
        let made_static = |&entry: &Mixed| match entry.known(ir) {
            Mixed::Static(number) if allowed(number) => Mixed::Static(number),
            _ => entry,
        };
        list.iter().map(made_static).collect()
    }
}

/// The list as its attribute has it.
pub fn numbers(list: &[Mixed]) -> Vec<i64> {
    list.iter().map(|entry| entry.as_static().unwrap_or(DYNAMIC)).collect()
}

/// The list in the op's attribute `numbers` and operands `values`; `None` if they do not fit each other.
pub fn mixed(ir: &Ir, op: Op, numbers: &str, values: &str) -> Option<Vec<Mixed>> {
    Mixed::merge(ir.attr(op, numbers)?.as_dense_array()?, ir.group(op, values))
}

/// Puts the list in the op's attribute and operands of these names.
pub fn store(ir: &mut Ir, op: Op, (attr, group): (&str, &str), list: &[Mixed]) {
    let (numbers, values) = Mixed::split(list);
    ir.set_group(op, group, &values);
    ir.set_attr(op, attr, Attr::i64_array(&numbers));
}

/// Checks that the list has an operand for each of its dynamic entries, and gives it.
pub fn verify(verifier: &Verifier, op: Op, numbers: &str, values: &str) -> Result<Vec<Mixed>, Finding> {
    mixed(verifier, op, numbers, values).ok_or_else(|| {
        let message = format!("`{values}` needs one operand for each dynamic entry of `{numbers}`");
        Finding::new(op, Code::Arity, message)
    })
}

pub fn parse(parser: &mut Parser, brackets: &str) -> asm::Result<(Vec<Operand>, Attr)> {
    let mut operands = Vec::new();

    let numbers = parser.list(brackets, |parser| {
        if !parser.at_operand() {
            return parser.integer();
        }
        operands.push(parser.operand()?);
        Ok(DYNAMIC)
    })?;

    Ok((operands, Attr::i64_array(&numbers)))
}

pub fn print(printer: &mut Printer, brackets: &str, list: &[Mixed]) {
    let (open, close) = brackets.split_at(1);

    printer.text(open);
    printer.separated(list, |printer, entry| match *entry {
        Mixed::Static(number) => printer.text(number),
        Mixed::Dynamic(value) => printer.value(value),
    });
    printer.text(close);
}

/// The brackets that the arguments after the first two ask for.
fn brackets(options: &[DirectiveArgument]) -> Option<&'static str> {
    match options {
        [] => Some("[]"),
        [.., DirectiveArgument::Text(delimiter)] if delimiter.ends_with("Paren") => Some("()"),
        _ => None,
    }
}

pub fn parse_directive(parser: &mut Parser, parts: &mut Parts, arguments: &[DirectiveArgument]) -> asm::Result<()> {
    let [values, numbers, options @ ..] = arguments else { return Err(Error::Unsupported) };
    let brackets = brackets(options).ok_or(Error::Unsupported)?;

    let (operands, list) = parse(parser, brackets)?;
    parser.set_attr(numbers.name(), list);
    parts.add_operands(values.name(), &operands)
}

pub fn print_directive(printer: &mut Printer, op: Op, arguments: &[DirectiveArgument]) -> Option<()> {
    let [values, numbers, options @ ..] = arguments else { return None };
    let list = mixed(printer.ir, op, numbers.name(), values.name())?;

    print(printer, brackets(options)?, &list);
    Some(())
}
