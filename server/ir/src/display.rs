//! Types, attributes and affine expressions as MLIR spells them.

use crate::{
    AffineExpr, AffineMap, AffineOp, Attr, AttrKind, Attrs, Container, DYNAMIC, Dense, Float, Int, IntegerSet, Scalar,
    Shaped, Signedness, Type, TypeKind,
};
use std::fmt::{self, Debug, Display, Formatter, Write};

/// Above this many elements, a `dense` attribute is printed in hex.
const LISTED_ELEMENTS: usize = 100;

pub fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        let _ = write!(text, "{}{item}", if index == 0 { "" } else { separator });
    }
    text
}

/// `a`, `a or b`, `a, b or c`.
pub fn phrase_list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();

    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {conjunction} {last}", join(first, ", ")),
        _ => join(items, ""),
    }
}

/// `1 operand`, `2 operands`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A string literal.
pub struct Quoted<'a>(pub &'a [u8]);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for &byte in self.0 {
            match byte {
                b'\\' => f.write_str("\\\\")?,
                b' '..=b'~' if byte != b'"' => f.write_char(byte.into())?,
                _ => write!(f, "\\{byte:02X}")?,
            }
        }
        f.write_char('"')
    }
}

/// A key or symbol name, quoted if it has to be.
pub struct Identifier<'a>(pub &'a str);

impl Display for Identifier<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bare = self.0.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && self.0.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte));
        if bare { f.write_str(self.0) } else { Quoted(self.0.as_bytes()).fmt(f) }
    }
}

fn size(value: i64) -> String {
    if value == DYNAMIC { "?".into() } else { value.to_string() }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.kind() {
            TypeKind::Int(width, Signedness::Signless) => write!(f, "i{width}"),
            TypeKind::Int(width, Signedness::Signed) => write!(f, "si{width}"),
            TypeKind::Int(width, Signedness::Unsigned) => write!(f, "ui{width}"),
            TypeKind::Index => f.write_str("index"),
            TypeKind::Float(format) => f.write_str(format.name()),
            TypeKind::None => f.write_str("none"),
            TypeKind::Complex(element) => write!(f, "complex<{element}>"),
            TypeKind::Tuple(types) => write!(f, "tuple<{}>", join(types, ", ")),
            TypeKind::Function(inputs, results) => write!(f, "({}) -> {}", join(inputs, ", "), Type::results(results)),
            TypeKind::Shaped(shaped) => Display::fmt(shaped, f),
            TypeKind::Dialect(item) => write!(f, "!{}", item.text),
            TypeKind::Unknown => f.write_str("<unknown>"),
        }
    }
}

impl Type {
    /// What follows the arrow of a function type.
    pub fn results(types: &[Type]) -> String {
        match types {
            [only] if only.as_function().is_none() => only.to_string(),
            _ => format!("({})", join(types, ", ")),
        }
    }
}

impl Display for Container {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Container::Tensor => "tensor",
            Container::MemRef => "memref",
            Container::Vector => "vector",
        })
    }
}

impl Display for Shaped {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}<{}", self.container, if self.dims.is_none() { "*x" } else { "" })?;
        for (index, &dim) in self.dims.iter().flatten().enumerate() {
            match self.scalable.get(index) {
                Some(true) => write!(f, "[{dim}]x")?,
                _ => write!(f, "{}x", size(dim))?,
            }
        }
        write!(f, "{}", self.element)?;
        if let Some(layout) = &self.layout {
            write!(f, ", {layout}")?;
        }
        if let Some(space) = &self.memory_space {
            write!(f, ", {}", space.nested())?;
        }
        f.write_char('>')
    }
}

impl Float {
    /// The literal, if the value has a decimal one that reads back to the same bits.
    fn decimal(self) -> Option<String> {
        let value = Some(self.to_f64()).filter(|value| value.is_finite())?;
        let reads_back =
            |text: &String| text.parse().ok().and_then(|x| Float::from_f64(self.format(), x)) == Some(self);
        let parts = |digits: usize| {
            let text = format!("{:.*e}", digits - 1, value.abs());
            let (mantissa, exponent) = text.split_once('e')?;
            Some((mantissa.replace('.', ""), exponent.parse::<i32>().ok()?))
        };

        // Six digits, if they are enough.
        let sign = if self.is_negative() { "-" } else { "" };
        let (digits, exponent) = parts(6)?;
        let short = format!("{sign}{}.{}0e{exponent:+03}", &digits[..1], &digits[1..]);
        if reads_back(&short) {
            return Some(short);
        }

        // Otherwise as many as the precision can need; 59 / 196 is just over log10(2).
        let (digits, exponent) = parts(2 + self.format().precision() as usize * 59 / 196)?;
        let digits = digits.trim_end_matches('0');
        let whole = exponent + 1;

        let long = match usize::try_from(whole) {
            Ok(whole @ 1..) if whole < digits.len() => format!("{sign}{}.{}", &digits[..whole], &digits[whole..]),
            Ok(whole @ 1..) if whole <= digits.len() + 3 => return None,
            _ if (-2..=0).contains(&whole) => format!("{sign}0.{}{digits}", "0".repeat(-whole as usize)),
            _ => format!("{sign}{}.{:0<1}E{exponent:+}", digits.get(..1)?, &digits[1..]),
        };
        Some(long).filter(reads_back)
    }

    pub fn hex(self) -> String {
        format!("0x{:X}", self.bits())
    }
}

impl Display for Float {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.decimal().unwrap_or_else(|| self.hex()))
    }
}

impl Int {
    /// The literal for a value of type `ty`.
    pub fn literal(&self, ty: Type) -> String {
        match self.to_i64() {
            _ if ty == Type::i1() => (!self.is_zero()).to_string(),
            _ if ty.is_unsigned_int() => self.unsigned().to_string(),
            Some(small) => small.to_string(),
            None => self.signed().to_string(),
        }
    }
}

impl Scalar {
    /// The literal for an element of type `ty`.
    pub fn literal(&self, ty: Type) -> String {
        match self {
            Scalar::Int(value) => value.literal(ty),
            Scalar::Float(value) => value.to_string(),
            Scalar::Complex(parts) => {
                format!("({})", join(parts.iter().map(|part| part.literal(ty.complex_element().unwrap_or(ty))), ","))
            }
            Scalar::String(bytes) => Quoted(bytes).to_string(),
        }
    }
}

impl Dense {
    fn write_list(&self, f: &mut Formatter<'_>, dims: &[i64], next: &mut usize) -> fmt::Result {
        let Some((&length, inner)) = dims.split_first() else {
            *next += 1;
            return self.get(*next - 1).map_or(Ok(()), |element| f.write_str(&element.literal(self.ty().element())));
        };
        f.write_char('[')?;
        for index in 0..length {
            f.write_str(if index == 0 { "" } else { ", " })?;
            self.write_list(f, inner, next)?;
        }
        f.write_char(']')
    }
}

/// Without the type.
impl Display for Dense {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("dense<")?;
        // Releases disagree on how booleans are packed, so they are always listed.
        let in_hex = self.len() > LISTED_ELEMENTS && self.ty().element().width() != Some(1);
        match (self.splat_value(), self.bytes()) {
            (Some(value), _) => f.write_str(&value.literal(self.ty().element()))?,
            (_, Some(bytes)) if in_hex => {
                let digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
                let digits: String = bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect();
                write!(f, "\"0x{digits}\"")?;
            }
            _ if self.is_empty() => {}
            _ => self.write_list(f, self.ty().dims().unwrap_or_default(), &mut 0)?,
        }
        f.write_char('>')
    }
}

impl Attr {
    /// The spelling without the trailing `: type`.
    pub fn untyped(&self) -> String {
        match self.kind() {
            AttrKind::Unit => "unit".into(),
            AttrKind::Int(value, ty) => value.literal(*ty),
            AttrKind::Float(value) => value.to_string(),
            AttrKind::String(bytes, _) => Quoted(bytes).to_string(),
            AttrKind::Type(ty) => ty.to_string(),
            AttrKind::Array(items) => format!("[{}]", join(items.iter().map(Attr::nested), ", ")),
            AttrKind::Dictionary(entries) => entries.to_string(),
            AttrKind::Symbol(path) => join(path.iter().map(|name| format!("@{}", Identifier(name))), "::"),
            AttrKind::Map(map) => format!("affine_map<{map}>"),
            AttrKind::Set(set) => format!("affine_set<{set}>"),
            AttrKind::DenseArray(ty, values) if values.is_empty() => format!("array<{ty}>"),
            AttrKind::DenseArray(ty, _) => format!("array<{ty}: {}>", self.dense_array_elements()),
            AttrKind::Dense(dense) => dense.to_string(),
            AttrKind::DenseResource(key, ..) => format!("dense_resource<{}>", Identifier(key)),
            AttrKind::UnreadElements(text, _) => text.clone(),
            AttrKind::Strided { strides, offset } => {
                let offset = if *offset == 0 { String::new() } else { format!(", offset: {}", size(*offset)) };
                format!("strided<[{}]{offset}>", join(strides.iter().map(|&stride| size(stride)), ", "))
            }
            AttrKind::Distinct(id, inner) if *inner.kind() == AttrKind::Unit => format!("distinct[{id}]<>"),
            AttrKind::Distinct(id, inner) => format!("distinct[{id}]<{inner}>"),
            AttrKind::Location(body) => format!("loc({body})"),
            AttrKind::Dialect(item, _) => format!("#{}", item.text),
        }
    }

    /// The elements of an `array<…>`, separated by commas.
    pub fn dense_array_elements(&self) -> String {
        let AttrKind::DenseArray(ty, values) = self.kind() else { return String::new() };
        let literal = |&value: &i64| match ty.float_format() {
            Some(format) => Float::from_bits(format, value as u128).to_string(),
            None => Int::new(ty.width().unwrap_or(64), value).literal(*ty),
        };
        join(values.iter().map(literal), ", ")
    }

    /// The spelling inside an array, where `i64` and `f64` go without saying.
    pub fn nested(&self) -> String {
        let text = self.untyped();
        match self.written_type() {
            Some(ty) if ty == Type::i64() && self.as_int().is_some() => text,
            Some(ty) if ty == Type::f64() && self.as_float().is_some() && !text.starts_with("0x") => text,
            Some(ty) => format!("{text} : {ty}"),
            None => text,
        }
    }

    fn written_type(&self) -> Option<Type> {
        self.ty().filter(|&ty| ty != Type::i1() || self.as_int().is_none())
    }
}

impl Display for Attr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.untyped())?;
        self.written_type().map_or(Ok(()), |ty| write!(f, " : {ty}"))
    }
}

impl Display for Attrs {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let entries = self.iter().map(|(name, value)| match value.kind() {
            AttrKind::Unit => Identifier(&name).to_string(),
            _ => format!("{} = {value}", Identifier(&name)),
        });
        write!(f, "{{{}}}", join(entries, ", "))
    }
}

impl AffineExpr {
    /// The expression with each dim and symbol spelt by `input`.
    pub fn spelt(&self, input: &dyn Fn(&AffineExpr) -> String) -> String {
        let tight = |part: &AffineExpr| match part {
            AffineExpr::Binary(..) => format!("({})", part.spelt(input)),
            _ => part.spelt(input),
        };
        let (op, lhs, rhs) = match self {
            AffineExpr::Constant(value) => return value.to_string(),
            AffineExpr::Dim(_) | AffineExpr::Symbol(_) => return input(self),
            AffineExpr::Binary(op, sides) => (op, &sides.0, &sides.1),
        };
        let operator = match op {
            AffineOp::Mul if rhs.as_constant() == Some(-1) => return format!("-{}", tight(lhs)),
            AffineOp::Mul => "*",
            AffineOp::Mod => "mod",
            AffineOp::FloorDiv => "floordiv",
            AffineOp::CeilDiv => "ceildiv",
            AffineOp::Add => {
                let rest = match (rhs.with_constant(AffineOp::Mul), rhs.as_constant()) {
                    (Some((term, -1)), _) if term.sides(AffineOp::Add).is_none() => format!("- {}", term.spelt(input)),
                    (Some((term, -1)), _) => format!("- {}", tight(term)),
                    (Some((term, factor @ ..0)), _) => format!("- {} * {}", tight(term), factor.unsigned_abs()),
                    (_, Some(constant @ ..0)) => format!("- {}", constant.unsigned_abs()),
                    _ => format!("+ {}", rhs.spelt(input)),
                };
                return format!("{} {rest}", lhs.spelt(input));
            }
        };
        format!("{} {operator} {}", tight(lhs), tight(rhs))
    }
}

impl Display for AffineExpr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            AffineExpr::Dim(index) => write!(f, "d{index}"),
            AffineExpr::Symbol(index) => write!(f, "s{index}"),
            _ => f.write_str(&self.spelt(&AffineExpr::to_string)),
        }
    }
}

fn write_inputs(f: &mut Formatter<'_>, map: &AffineMap) -> fmt::Result {
    let names = |prefix: char, count: usize| join((0..count).map(|index| format!("{prefix}{index}")), ", ");
    write!(f, "({})", names('d', map.dims))?;
    if map.symbols > 0 { write!(f, "[{}]", names('s', map.symbols)) } else { Ok(()) }
}

impl Display for AffineMap {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_inputs(f, self)?;
        write!(f, " -> ({})", join(&self.results, ", "))
    }
}

impl Display for IntegerSet {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_inputs(f, &self.map)?;
        let constraint = |(expr, &equal): (&AffineExpr, &bool)| format!("{expr} {} 0", if equal { "==" } else { ">=" });
        write!(f, " : ({})", join(self.map.results.iter().zip(&self.equalities).map(constraint), ", "))
    }
}

impl Debug for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Debug for Attr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Float, FloatFormat};

    #[test]
    fn floats_print_as_literals_that_read_back() {
        let cases = [
            (FloatFormat::F64, 2e-9, "2.000000e-09"),
            (FloatFormat::F32, 1.0 / 3.0, "0.333333343"),
            (FloatFormat::F32, f32::MAX.into(), "3.40282347E+38"),
            (FloatFormat::F32, 16777216.0, "0x4B800000"),
            (FloatFormat::F16, f64::NEG_INFINITY, "0xFC00"),
            (FloatFormat::F16, -0.0, "-0.000000e+00"),
        ];
        for (format, value, text) in cases {
            assert_eq!(Float::from_f64(format, value).unwrap().to_string(), text);
        }
    }
}
