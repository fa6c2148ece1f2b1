//! Lists such as `[%i, 4, 1]`, stored as an array in which `DYNAMIC` stands for the next of a group of operands.

use crate::prelude::*;
use asm::{DirectiveArgument, Operand, Parts};

/// An entry of such a list.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Mixed {
    Static(i64),
    Dynamic(Value),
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

impl Mixed {
    /// `None` unless there is a value for each `DYNAMIC`.
    pub fn merge(numbers: &[i64], values: &[Value]) -> Option<Vec<Mixed>> {
        let mut values = values.iter().copied();
        let entry = |&number: &i64| {
            if number == DYNAMIC { values.next().map(Mixed::Dynamic) } else { Some(Mixed::Static(number)) }
        };
        let list = numbers.iter().map(entry).collect();
        if values.next().is_none() { list } else { None }
    }

    pub fn split(list: &[Mixed]) -> (Vec<i64>, Vec<Value>) {
        let value = |entry: &Mixed| if let Mixed::Dynamic(value) = entry { Some(*value) } else { None };
        (numbers(list), list.iter().filter_map(value).collect())
    }
}

pub fn parse(p: &mut Parser, brackets: &str) -> Result<(Vec<Operand>, Attr)> {
    let mut operands = Vec::new();
    let numbers = p.list(brackets, |p| {
        if !p.at_operand() {
            return p.integer();
        }
        operands.push(p.operand()?);
        Ok(DYNAMIC)
    })?;
    Ok((operands, Attr::i64_array(&numbers)))
}

pub fn print(p: &mut Printer, brackets: &str, list: &[Mixed]) {
    p.text(&brackets[..1]);
    p.separated(list, |p, entry| match *entry {
        Mixed::Static(number) => p.text(number),
        Mixed::Dynamic(value) => p.value(value),
    });
    p.text(&brackets[1..]);
}

/// The brackets that the arguments after the first two ask for.
fn brackets(options: &[DirectiveArgument]) -> Option<&'static str> {
    match options {
        [] => Some("[]"),
        [.., DirectiveArgument::Text(delimiter)] if delimiter.ends_with("Paren") => Some("()"),
        _ => None,
    }
}

pub fn parse_directive(p: &mut Parser, parts: &mut Parts, arguments: &[DirectiveArgument]) -> Result<()> {
    let [values, numbers, options @ ..] = arguments else { return Err(asm::Error::Unsupported) };
    let (operands, list) = parse(p, brackets(options).ok_or(asm::Error::Unsupported)?)?;
    p.set_attr(numbers.name(), list);
    parts.add_operands(values.name(), &operands)
}

pub fn print_directive(p: &mut Printer, op: Op, arguments: &[DirectiveArgument]) -> Option<()> {
    let [values, numbers, options @ ..] = arguments else { return None };
    print(p, brackets(options)?, &mixed(p.ir, op, numbers.name(), values.name())?);
    Some(())
}

/// Checks that the list has an operand for each of its dynamic entries, and gives it.
pub fn verify(v: &Verifier, op: Op, numbers: &str, values: &str) -> std::result::Result<Vec<Mixed>, Finding> {
    let complaint = || format!("`{values}` needs one operand for each dynamic entry of `{numbers}`");
    mixed(v, op, numbers, values).ok_or_else(|| Finding::new(op, Code::Arity, complaint()))
}

/// The list as its attribute has it.
pub fn numbers(list: &[Mixed]) -> Vec<i64> {
    list.iter().map(|entry| if let Mixed::Static(number) = entry { *number } else { DYNAMIC }).collect()
}
