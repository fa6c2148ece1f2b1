//! Builtin types.

use super::{Error, Parser, Result};
use crate::TokenKind;
use ir::{Attr, AttrKind, Code, Container, DYNAMIC, FloatFormat, Shaped, Signedness, Type, TypeKind, limits};

const COMPOSITES: &[&str] = &["tensor", "memref", "vector", "complex", "tuple"];

fn integer_keyword(word: &str) -> Option<(Signedness, &str)> {
    let prefixes = [("i", Signedness::Signless), ("si", Signedness::Signed), ("ui", Signedness::Unsigned)];
    let (sign, digits) = prefixes.iter().find_map(|(prefix, sign)| Some((*sign, word.strip_prefix(prefix)?)))?;
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some((sign, digits))
}

impl Parser<'_> {
    /// Whether the current token starts a type.
    pub fn at_type(&self) -> bool {
        let word = self.token.text;
        self.at_kind(TokenKind::Bang)
            || matches!(word, "(" | "index" | "none")
            || COMPOSITES.contains(&word)
            || integer_keyword(word).is_some()
            || FloatFormat::from_name(word).is_some()
    }

    pub fn ty(&mut self) -> Result<Type> {
        let token = self.token;
        let simple = match token.text {
            "index" => Type::index(),
            "i1" => Type::i1(),
            "i32" => Type::i32(),
            "i64" => Type::i64(),
            "f32" => Type::f32(),
            "none" => Type::new(&TypeKind::None),
            "(" => {
                return self.nested(|parser| Ok(Type::function(&parser.list("()", Self::ty)?, &parser.arrow_types()?)));
            }
            word if COMPOSITES.contains(&word) => return self.nested(Self::remembered_composite),
            _ if token.kind == TokenKind::Bang => return self.nested(Self::dialect_type),
            word => match (FloatFormat::from_name(word), integer_keyword(word)) {
                (Some(format), _) => Type::float(format),
                (_, Some((sign, digits))) => {
                    let width = digits.parse().ok().filter(|&width| width <= limits::INTEGER_WIDTH);
                    let message = || format!("an integer type has at most {} bits", limits::INTEGER_WIDTH);
                    Type::new(&TypeKind::Int(
                        width.ok_or_else(|| Error::new(token.span(), Code::Limit, message()))?,
                        sign,
                    ))
                }
                _ => return Err(self.expected("a type")),
            },
        };
        self.bump();
        Ok(simple)
    }

    /// One or more types, separated by commas.
    pub fn types(&mut self) -> Result<Vec<Type>> {
        self.separated(Self::ty)
    }

    pub fn colon_type(&mut self) -> Result<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// `-> T` or `-> (T, U)`.
    pub fn arrow_types(&mut self) -> Result<Vec<Type>> {
        self.expect("->")?;
        if self.at("(") { self.list("()", Self::ty) } else { Ok(vec![self.ty()?]) }
    }

    pub fn optional_arrow_types(&mut self) -> Result<Vec<Type>> {
        if self.at("->") { self.arrow_types() } else { Ok(Vec::new()) }
    }

    /// A type that passes `test`; `what` names such types.
    pub fn type_where(&mut self, what: &str, test: impl FnOnce(Type) -> bool) -> Result<Type> {
        let start = self.offset();
        let ty = self.ty()?;
        if test(ty) {
            Ok(ty)
        } else {
            Err(self.error_from(start, Code::InvalidType, format!("expected {what}, found `{ty}`")))
        }
    }

    /// Inputs and results.
    pub fn function_type(&mut self) -> Result<(&'static [Type], &'static [Type])> {
        Ok(self.type_where("a function type", |ty| ty.as_function().is_some())?.as_function().unwrap_or_default())
    }

    /// A file spells the same few shapes over and over.
    fn remembered_composite(&mut self) -> Result<Type> {
        let start = self.offset();
        let rest = &self.input.text[(start - self.input.base) as usize..];

        let dims = &rest[self.token.text.len()..];
        let length = dims.bytes().skip(1).take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'?').count() + 2;
        if !dims.starts_with('<') || dims.as_bytes().get(length - 1) != Some(&b'>') {
            return self.composite_type();
        }

        let text = &rest[..self.token.text.len() + length];
        if let Some(&ty) = self.plain_shapes.get(text) {
            self.seek(start + text.len() as u32);
            return Ok(ty);
        }
        self.composite_type().inspect(|&ty| _ = self.plain_shapes.insert(text, ty))
    }

    fn composite_type(&mut self) -> Result<Type> {
        let container = match self.bump().text {
            "tuple" => return Ok(Type::new(&TypeKind::Tuple(self.list("<>", Self::ty)?))),
            "complex" => {
                let part = self.within("<>", |parser| {
                    parser.type_where("an integer or float", |ty| ty.is_int() || ty.is_float())
                })?;
                return Ok(Type::new(&TypeKind::Complex(part)));
            }
            "tensor" => Container::Tensor,
            "memref" => Container::MemRef,
            _ => Container::Vector,
        };
        self.within("<>", |parser| parser.shaped_type(container))
    }

    /// Consumes the `x` after a dim, which the lexer has joined to what follows.
    fn times(&mut self) -> Result<()> {
        if !self.token.text.starts_with('x') {
            return Err(self.expected("`x` after the dim"));
        }
        self.seek(self.offset() + 1);
        Ok(())
    }

    fn dim(&mut self) -> Result<i64> {
        if self.token.text.starts_with("0x") {
            self.seek(self.offset() + 1);
            return Ok(0);
        }
        if self.eat("?") { Ok(DYNAMIC) } else { self.integer() }
    }

    /// `4x?x`: each dim with the `x` that follows it.
    pub fn dims(&mut self) -> Result<Vec<i64>> {
        let mut dims = Vec::new();
        while self.at_kind(TokenKind::Integer) || self.at("?") {
            dims.push(self.dim_and_times()?);
        }
        Ok(dims)
    }

    /// Steps over the `x` without lexing it, since that takes in all the dims after it.
    fn dim_and_times(&mut self) -> Result<i64> {
        let dim = if self.at("?") { Some(DYNAMIC) } else { self.token.text.parse().ok() };
        let is_before_times = self.input.text[(self.token.end() - self.input.base) as usize..].starts_with('x');

        match dim {
            Some(dim) if is_before_times => {
                self.seek(self.token.end() + 1);
                Ok(dim)
            }
            _ => self.dim().and_then(|dim| self.times().map(|()| dim)),
        }
    }

    /// `4x?`: one or more dims with an `x` between them.
    pub fn separated_dims(&mut self) -> Result<Vec<i64>> {
        let mut dims = vec![self.dim()?];
        while self.token.text.starts_with('x') {
            self.times()?;
            dims.push(self.dim()?);
        }
        Ok(dims)
    }

    fn vector_dims(&mut self) -> Result<(Vec<i64>, Vec<bool>)> {
        let mut dims = Vec::new();
        let mut scalable = Vec::new();

        while self.at_kind(TokenKind::Integer) || self.at("[") || self.at("?") {
            let start = self.offset();
            scalable.push(self.at("["));
            let dim = if self.at("[") {
                self.within("[]", Self::dim).and_then(|dim| self.times().map(|()| dim))?
            } else {
                self.dim_and_times()?
            };
            if dim <= 0 {
                return Err(self.error_from(start, Code::InvalidType, "a vector's dims must be static and positive"));
            }
            dims.push(dim);
        }
        Ok((dims, scalable))
    }

    fn shaped_type(&mut self, container: Container) -> Result<Type> {
        let (dims, scalable) = match container {
            Container::Vector => self.vector_dims().map(|(dims, scalable)| (Some(dims), scalable))?,
            _ if self.eat("*") => self.times().map(|()| (None, Vec::new()))?,
            _ => (Some(self.dims()?), Vec::new()),
        };

        let element = self.type_where("a type that this container can hold", |element| match element.kind() {
            TypeKind::Int(..) | TypeKind::Index | TypeKind::Float(_) | TypeKind::Dialect(_) => true,
            TypeKind::Complex(_) => container != Container::Vector,
            TypeKind::Shaped(inner) if inner.container == Container::Vector => container != Container::Vector,
            TypeKind::Shaped(inner) => inner.container == Container::MemRef && container == Container::MemRef,
            _ => false,
        })?;

        let mut shaped = Shaped { container, dims, element, scalable, layout: None, memory_space: None };
        while container != Container::Vector && self.eat(",") {
            let start = self.offset();
            let attr = if self.at("offset") { self.older_layout() } else { self.attr() }?;
            add_parameter(&mut shaped, attr).map_err(|message| self.error_from(start, Code::InvalidType, message))?;
        }
        Ok(shaped.finish())
    }
}

/// Adds an encoding, a layout or a memory space.
fn add_parameter(shaped: &mut Shaped, attr: Attr) -> std::result::Result<(), String> {
    let layout_rank = match attr.kind() {
        AttrKind::Map(map) => Some(map.dims),
        AttrKind::Strided { strides, .. } => Some(strides.len()),
        _ => None,
    };
    let rank = shaped.dims.as_ref().map(Vec::len);

    if shaped.container == Container::Tensor {
        let first = rank.is_some() && shaped.layout.replace(attr).is_none();
        return if first { Ok(()) } else { Err("a tensor can have one encoding, and only if it is ranked".into()) };
    }

    // A dialect attribute before a memory space is a layout of that dialect's.
    if let Some(earlier) = shaped.memory_space.take() {
        if earlier.as_dialect().is_none() || layout_rank.is_some() {
            return Err("the memory space must come last in a memref type".into());
        }

        // As in MLIR, the last of several layouts counts.
        let is_builtin = shaped.layout.replace(earlier).is_some_and(|layout| layout.as_dialect().is_none());
        if is_builtin {
            return Err("the memory space must come last in a memref type".into());
        }
    }

    match (layout_rank, rank, attr.kind()) {
        (Some(_), None, _) => return Err("an unranked memref cannot have a layout".into()),
        (Some(dims), Some(rank), _) if dims != rank => {
            return Err(format!("the layout has {} but the memref has rank {rank}", ir::counted(dims, "dim")));
        }
        (Some(_), ..) => shaped.layout = Some(attr),
        (_, _, AttrKind::Int(..) | AttrKind::String(..) | AttrKind::Dictionary(_) | AttrKind::Dialect(..)) => {
            shaped.memory_space = Some(attr);
        }
        _ => return Err("a memory space must be an integer, a string, a dictionary or a dialect attribute".into()),
    }
    Ok(())
}
