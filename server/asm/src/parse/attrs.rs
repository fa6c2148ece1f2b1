//! Builtin attributes and their number literals.

use super::{Error, Parser, Result, small_integer};
use crate::{Problem, Token, TokenKind};
use ir::{Attr, AttrKind, Attrs, Code, DYNAMIC, Float, Int, Name, Scalar, Signedness, Type, TypeKind, limits};
use num_bigint::BigInt;
use ods::EnumDef;
use rustc_hash::FxHashSet;

const KEYWORDS: &[&str] = &[
    "true",
    "false",
    "unit",
    "affine_map",
    "affine_set",
    "array",
    "dense",
    "dense_resource",
    "sparse",
    "strided",
    "distinct",
    "loc",
];

impl<'a> Parser<'a> {
    /// Whether the current token starts an attribute. A `{` does not count, since it is mostly something else.
    pub fn at_attr(&self) -> bool {
        use TokenKind::{Float, Hash, Integer, String, Symbol};

        matches!(self.token.kind, Integer | Float | String | Symbol | Hash)
            || matches!(self.token.text, "-" | "[")
            || KEYWORDS.contains(&self.token.text)
            || self.at_type()
    }

    pub fn attr(&mut self) -> Result<Attr> {
        self.attr_of(None)
    }

    /// An attribute that has no `: type` after it if `ty` is given.
    pub fn attr_of(&mut self, ty: Option<Type>) -> Result<Attr> {
        self.nested(|parser| match parser.token.kind {
            TokenKind::Integer | TokenKind::Float => parser.number_attr(ty),
            TokenKind::Hash => parser.dialect_attr(ty),
            TokenKind::Symbol => parser.symbol_reference(),
            TokenKind::String => {
                let token = parser.bump();
                let stated = if ty.is_none() && parser.eat(":") { Some(parser.ty()?) } else { None };
                Ok(Attr::new(AttrKind::String(parser.unescaped(token, 0)?, stated)))
            }
            _ => parser.keyword_attr(ty),
        })
    }

    fn keyword_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        match self.token.text {
            "-" => return self.number_attr(ty),
            "[" => return self.list("[]", Self::attr).map(Attr::array),
            "{" => return self.dictionary().map(Attr::dictionary),
            word if KEYWORDS.contains(&word) => {}
            _ if self.at_type() => return self.ty().map(Attr::of_type),
            _ => return Err(self.expected("an attribute")),
        }
        match self.bump().text {
            "unit" => Ok(Attr::unit()),
            "affine_map" => self.within("<>", Self::affine_map).map(Attr::map),
            "affine_set" => self.within("<>", Self::integer_set).map(Attr::set),
            "array" => self.within("<>", Self::dense_array),
            "dense" => self.dense_attr(ty),
            "dense_resource" => {
                let key = Name::new(&self.within("<>", Self::keyword_or_string)?);
                let blob = self.blob(key);
                Ok(Attr::new(AttrKind::DenseResource(key, self.elements_type(ty, false)?, blob)))
            }
            "sparse" => self.sparse_attr(ty),
            "strided" => self.within("<>", Self::strided_layout),
            "distinct" => self.distinct_attr(ty),
            "loc" => self.location_attr(),
            word => Ok(Attr::bool(word == "true")),
        }
    }

    /// `[id]<attribute>`, after `distinct`.
    fn distinct_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let start = self.offset();
        let id = self.within("[]", |parser| {
            let token = parser.expect_kind(TokenKind::Integer, "an id")?;
            let id = small_integer(token.text).and_then(|id| u64::try_from(id).ok());
            id.ok_or_else(|| Error::new(token.span(), Code::Syntax, "the id does not fit 64 bits"))
        })?;
        let inner = self.within("<>", |parser| if parser.at(">") { Ok(Attr::unit()) } else { parser.attr_of(ty) })?;

        // An attribute that is kept as text may be spelt in two ways.
        let first = self.distinct.entry(id).or_insert_with(|| inner.clone());
        if *first != inner && first.is_exact() && inner.is_exact() {
            self.unit.has_distinct_clash = true;
            let message = format!("`distinct[{id}]` already refers to another attribute");
            return Err(self.error_from(start, Code::InvalidAttribute, message));
        }

        Ok(Attr::new(AttrKind::Distinct(id, inner)))
    }

    fn symbol_reference(&mut self) -> Result<Attr> {
        let mut path = vec![self.symbol_name()?];
        while self.at(":") && self.peek().text == ":" {
            self.bump();
            self.bump();
            path.push(self.symbol_name()?);
        }
        Ok(Attr::new(AttrKind::Symbol(path)))
    }

    /// `{key = value, flag}`.
    pub fn dictionary(&mut self) -> Result<Attrs> {
        let mut seen = FxHashSet::default();
        let entries = self.list("{}", |parser| {
            let start = parser.offset();
            let key = match parser.token.kind {
                TokenKind::Word => Name::new(parser.bump().text),
                TokenKind::String if !parser.at("\"\"") => Name::new(&parser.string()?),
                _ => return Err(parser.expected("an attribute name")),
            };
            if !seen.insert(key) {
                return Err(parser.error_from(
                    start,
                    Code::InvalidAttribute,
                    format!("the dictionary already has `{key}`"),
                ));
            }
            Ok((key, if parser.eat("=") { parser.attr()? } else { Attr::unit() }))
        })?;
        Ok(entries.into_iter().collect())
    }

    fn strided_layout(&mut self) -> Result<Attr> {
        let entry = |parser: &mut Self| if parser.eat("?") { Ok(DYNAMIC) } else { parser.integer() };
        let strides = self.list("[]", entry)?;
        if !self.eat(",") {
            return Ok(Attr::strided(strides, 0));
        }
        self.expect("offset")?;
        self.expect(":")?;
        Ok(Attr::strided(strides, entry(self)?))
    }

    fn dense_array(&mut self) -> Result<Attr> {
        let fits = |ty: Type| !ty.is_index() && ty.width().is_some_and(|width| width == 1 || width % 8 == 0);
        let ty = self.type_where("`i1`, or an integer or float of whole bytes", fits)?;

        // Unlike `dense<…>`, it takes no numbers for booleans.
        let element = |parser: &mut Self| {
            if ty.width() == Some(1) && !parser.at("true") && !parser.at("false") {
                return Err(parser.expected("`true` or `false`"));
            }
            parser.dense_array_element(ty)
        };
        let values = if self.eat(":") { self.separated(element)? } else { Vec::new() };
        Ok(Attr::new(AttrKind::DenseArray(ty, values)))
    }

    /// `[1, 2]` as an `array<ty: 1, 2>`.
    pub fn bracketed_dense_array(&mut self, ty: Type) -> Result<Attr> {
        Ok(Attr::new(AttrKind::DenseArray(ty, self.list("[]", |parser| parser.dense_array_element(ty))?)))
    }

    fn dense_array_element(&mut self, ty: Type) -> Result<i64> {
        let stored = match self.scalar(ty)? {
            Scalar::Int(value) if value.width() == 1 => Some(value.is_one().into()),
            Scalar::Int(value) => value.to_i64(),
            value => value.as_float().and_then(|value| u64::try_from(value.bits()).ok()).map(|bits| bits as i64),
        };
        stored.ok_or(Error::Unsupported)
    }

    fn number_token(&mut self) -> Result<(bool, Token<'a>)> {
        let negative = self.eat("-");
        let kind = if self.at_kind(TokenKind::Float) { TokenKind::Float } else { TokenKind::Integer };
        Ok((negative, self.expect_kind(kind, "a number")?))
    }

    fn number_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let (negative, token) = self.number_token()?;
        let ty = match ty {
            Some(ty) => ty,
            None if self.eat(":") => self.ty()?,
            None if token.kind == TokenKind::Float => Type::f64(),
            None => Type::i64(),
        };
        Ok(Attr::constant(ty, self.checked_number(negative, token, ty)?))
    }

    /// A number, `true` or `false`, as a value of an integer, index or float type.
    pub fn scalar(&mut self, ty: Type) -> Result<Scalar> {
        if ty.is_int()
            && ty.width() == Some(1)
            && let Some(word) = self.eat_any(&["true", "false"])
        {
            return Ok(Scalar::Int(Int::from_bool(word == "true")));
        }
        let (negative, token) = self.number_token()?;
        self.checked_number(negative, token, ty)
    }

    /// The literal's value. Warns, once for each op, if that is far from the number that was written.
    fn checked_number(&mut self, negative: bool, token: Token, ty: Type) -> Result<Scalar> {
        let value = number(negative, token, ty)?;

        if token.kind == TokenKind::Float
            && let Some(message) = value.as_float().and_then(|float| out_of_range(token.text, float))
            && self.op.problems.iter().all(|problem| problem.code != Code::LiteralOutOfRange)
        {
            self.op.problems.push(Problem {
                span: token.span(),
                code: Code::LiteralOutOfRange,
                message,
                related: None,
            });
        }
        Ok(value)
    }

    /// Whether the current token is a case of the enum.
    pub fn at_case(&self, cases: &EnumDef) -> bool {
        self.at_kind(TokenKind::String) || cases.value(self.token.text).is_some()
    }

    /// A case of an enum as a keyword or a string, or several if it is a set of flags.
    pub fn enum_value(&mut self, cases: &EnumDef) -> Result<i64> {
        let separator = cases.separator.as_deref().map(str::trim);
        let mut all = 0;
        loop {
            let text = self.token.text.trim_matches('"');
            let keywords = text.split(separator.unwrap_or("\n"));
            let Some(value) = keywords.map(|keyword| cases.value(keyword.trim())).try_fold(0, |a, b| Some(a | b?))
            else {
                let names = cases.cases.iter().take(24).map(|(case, _)| format!("`{case}`"));
                let more = if cases.cases.len() > 24 { ", …" } else { "" };
                return Err(self.expected(&format!("one of {}{more}", ir::join(names, ", "))));
            };
            all |= value;
            self.bump();
            if !separator.is_some_and(|separator| self.at(separator) && cases.value(self.peek().text).is_some()) {
                return Ok(all);
            }
            self.bump();
        }
    }
}

/// Why a decimal literal has become an infinity, or has become zero in a type that is wider than `f64`.
fn out_of_range(literal: &str, value: Float) -> Option<String> {
    let format = value.format();
    let is_wide = format.width() > 64;
    let has_significant_digit = || {
        let mut mantissa = literal.bytes().take_while(|byte| !matches!(byte, b'e' | b'E'));
        mantissa.any(|byte| matches!(byte, b'1'..=b'9'))
    };

    let outcome = if value.is_infinite() {
        "infinity"
    } else if is_wide && value.is_zero() && has_significant_digit() {
        "zero"
    } else {
        return None;
    };

    Some(if is_wide {
        format!("MLIR reads a decimal literal as an `f64`, so this is {outcome}; write its bits in hex instead")
    } else {
        format!("the literal is too large for `{}`, so it is {outcome}", format.name())
    })
}

fn number(negative: bool, token: Token, ty: Type) -> Result<Scalar> {
    let refuse = |message: String| Error::new(token.span(), Code::InvalidAttribute, message);
    if token.text.len() > limits::LITERAL_DIGITS {
        let message = format!("a number has at most {} digits", limits::LITERAL_DIGITS);
        return Err(Error::new(token.span(), Code::Limit, message));
    }
    let hex = token.text.strip_prefix("0x");
    match (ty.kind(), token.kind) {
        (TypeKind::Float(format), TokenKind::Float) => {
            let value = token.text.parse::<f64>().unwrap_or(f64::NAN) * if negative { -1.0 } else { 1.0 };
            // MLIR accepts a literal that the format has no value for, in ways that differ by format.
            Float::from_f64(*format, value).map(Scalar::Float).ok_or(Error::Unsupported)
        }
        (TypeKind::Float(format), _) => match hex.map(|digits| u128::from_str_radix(digits, 16)) {
            None => Err(refuse(format!("a literal of type `{ty}` needs a decimal point, as in `{}.0`", token.text))),
            Some(_) if negative => Err(refuse("the bits of a float cannot have a minus".into())),
            Some(Ok(bits)) if 128 - bits.leading_zeros() <= format.width() => {
                Ok(Scalar::Float(Float::from_bits(*format, bits)))
            }
            Some(_) => Err(refuse(format!("the literal has more bits than `{ty}`"))),
        },
        (TypeKind::Int(..) | TypeKind::Index, TokenKind::Integer) => match integer(negative, token.text, ty) {
            None => Err(refuse(format!("the integer does not fit `{ty}`"))),
            Some(value) if negative && value.is_zero() => Err(refuse("an integer zero cannot have a minus".into())),
            Some(value) => Ok(Scalar::Int(value)),
        },
        (_, TokenKind::Float) => Err(refuse(format!("a float literal cannot have type `{ty}`"))),
        _ => Err(refuse(format!("an integer literal cannot have type `{ty}`"))),
    }
}

fn integer(negative: bool, literal: &str, ty: Type) -> Option<Int> {
    let width = ty.width()?;
    let signed = negative || matches!(ty.kind(), TypeKind::Index | TypeKind::Int(_, Signedness::Signed));
    if negative && ty.is_unsigned_int() {
        return None;
    }
    if let (Some(magnitude), 1..=64) = (small_integer(literal), width) {
        let fits = magnitude < (1 << (width - u32::from(signed))) + i128::from(negative);
        return fits.then(|| Int::from_i128(width, if negative { -magnitude } else { magnitude }));
    }
    let (digits, radix) = literal.strip_prefix("0x").map_or((literal, 10), |digits| (digits, 16));
    let magnitude = BigInt::parse_bytes(digits.as_bytes(), radix)?;
    let value = if negative { -magnitude } else { magnitude };
    if signed { Int::exact_signed(width, value) } else { Int::exact_unsigned(width, value) }
}
