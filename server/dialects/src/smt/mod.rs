//! The SMT dialect.

use crate::Registry;
use asm::{Error, Parser, Parts, Printer, Result, TokenKind};
use ir::{Attr, AttrKind, Attrs, Code, DialectItem, Int, Op, Signedness, Type, TypeKind, limits};
use num_bigint::BigInt;
use ops::TypedOp;
use ops::smt::{
    ApplyFunc, ArrayBroadcast, ArraySelect, ArrayStore, BvConcat, BvConstant, BvRepeat, Distinct, Eq, IntConstant,
};

const BIT_VECTOR: &str = "smt.bv";
const WIDTH: &str = "width";

pub(crate) fn register(registry: &mut Registry) {
    let syntax = &mut registry.syntax;

    syntax.format([Eq::NAME, Distinct::NAME], "$inputs attr-dict `:` custom<SameTypes>(type($inputs))");
    syntax.op(BvRepeat::NAME, parse_repeat, print_repeat);
    syntax.op(IntConstant::NAME, parse_integer, print_integer);

    syntax.infer(ApplyFunc::NAME, infer_application);
    syntax.infer(ArrayBroadcast::NAME, infer_broadcast);
    syntax.infer(ArraySelect::NAME, infer_select);
    syntax.infer(ArrayStore::NAME, infer_store);
    syntax.infer(BvConcat::NAME, infer_concatenation);
    syntax.infer(BvConstant::NAME, infer_constant);
}

fn width(bit_vector: Type) -> Option<i64> {
    bit_vector.param(WIDTH)?.as_i64()
}

fn bit_vector(width: i64) -> Type {
    let parameters = Attrs::from_iter([(WIDTH, Attr::int(Type::i64(), width))]);
    DialectItem::bracketed(BIT_VECTOR, width, parameters).into_type()
}

/// `3 times %bits : !smt.bv<4>`.
fn parse_repeat(parser: &mut Parser) -> Result<()> {
    let start = parser.offset();
    let count = parser.integer()?;
    parser.expect("times")?;
    let input = parser.operand()?;
    parser.attr_dict()?;

    parser.expect(":")?;
    let ty = parser.type_where("a `!smt.bv`", |ty| ty.is(BIT_VECTOR))?;
    parser.resolve(input, ty);

    let total = width(ty).ok_or(Error::Unsupported)?.checked_mul(count).filter(|&total| total > 0);
    let complaint =
        || parser.error_from(start, Code::InvalidType, "the result's width must be positive and fit 63 bits");
    let result = bit_vector(total.ok_or_else(complaint)?);
    parser.add_results(&[result]);
    Ok(())
}

fn print_repeat(printer: &mut Printer, op: Op) -> Option<()> {
    let ir = printer.ir;
    let repeat = BvRepeat::cast(ir, op)?;
    let part = width(repeat.input_type(ir))?;
    let whole = width(repeat.result_type(ir))?;
    if whole.checked_rem(part)? != 0 {
        return None;
    }

    printer.text(format!(" {} times {}", whole / part, printer.value_name(repeat.input(ir))));
    printer.attr_dict(op, &[]);
    printer.text(format_args!(" : {}", repeat.input_type(ir)));
    Some(())
}

/// An integer of any size. MLIR stores it in two's complement, under an unsigned type.
fn parse_integer(parser: &mut Parser) -> Result<()> {
    let is_negative = parser.eat("-");
    let literal = parser.expect_kind(TokenKind::Integer, "an integer")?.text;
    let (digits, radix) = literal.strip_prefix("0x").map_or((literal, 10), |digits| (digits, 16));

    // MLIR takes four bits for each digit, and one more if the highest of them would look like a sign.
    let digit_bits = 4 * digits.trim_start_matches('0').len() as u64;
    if digits.len() > limits::LITERAL_DIGITS {
        return Err(Error::Unsupported);
    }
    let magnitude = BigInt::parse_bytes(digits.as_bytes(), radix).ok_or(Error::Unsupported)?;
    let width = if digit_bits == 0 { 64 } else { digit_bits.max(magnitude.bits() + 1) as u32 };

    let value = Int::from_big(width, if is_negative { -magnitude } else { magnitude });
    let ty = Type::new(&TypeKind::Int(width, Signedness::Unsigned));
    parser.set_attr(IntConstant::VALUE, Attr::new(AttrKind::Int(value, ty)));
    parser.add_results(&[Type::dialect("smt.int")]);
    parser.attr_dict()
}

fn print_integer(printer: &mut Printer, op: Op) -> Option<()> {
    printer.text(format_args!(" {}", printer.ir.attr(op, IntConstant::VALUE)?.as_int()?.signed()));
    printer.attr_dict(op, &[IntConstant::VALUE]);
    Some(())
}

fn infer_application(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let function = parts.ty(ApplyFunc::FUNC)?;
    let domain = function.param("domainTypes").and_then(Attr::as_array).ok_or(Error::Unsupported)?;

    let types: Vec<Type> = domain.iter().filter_map(Attr::as_type).collect();
    if parts.types(ApplyFunc::ARGS).is_empty() {
        parts.add_types(ApplyFunc::ARGS, &types)?;
    }
    parts.set_type(ApplyFunc::RESULT, range_type(function)?)
}

fn infer_concatenation(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let high = width(parts.ty(BvConcat::LHS)?);
    let low = width(parts.ty(BvConcat::RHS)?);

    let total = high.zip(low).and_then(|(high, low)| high.checked_add(low)).ok_or(Error::Unsupported)?;
    parts.set_type(BvConcat::RESULT, bit_vector(total))
}

fn domain_type(array: Type) -> Result<Type> {
    array.type_param("domainType").ok_or(Error::Unsupported)
}

fn range_type(array_or_function: Type) -> Result<Type> {
    array_or_function.type_param("rangeType").ok_or(Error::Unsupported)
}

fn infer_broadcast(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let array = parts.ty(ArrayBroadcast::RESULT)?;
    parts.set_type(ArrayBroadcast::VALUE, range_type(array)?)
}

fn infer_select(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let array = parts.ty(ArraySelect::ARRAY)?;
    parts.set_type(ArraySelect::INDEX, domain_type(array)?)?;
    parts.set_type(ArraySelect::RESULT, range_type(array)?)
}

fn infer_store(_: &mut Parser, parts: &mut Parts) -> Result<()> {
    let array = parts.ty(ArrayStore::ARRAY)?;
    parts.set_type(ArrayStore::INDEX, domain_type(array)?)?;
    parts.set_type(ArrayStore::VALUE, range_type(array)?)
}

fn infer_constant(parser: &mut Parser, parts: &mut Parts) -> Result<()> {
    let ty = parser.attrs().get(BvConstant::VALUE).and_then(Attr::ty).ok_or(Error::Unsupported)?;
    parts.set_type(BvConstant::RESULT, ty)
}
