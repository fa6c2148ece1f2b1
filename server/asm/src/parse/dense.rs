//! `dense<…>` and `sparse<…>` attributes.

use super::{Error, Parser, Result};
use crate::{Span, Token, TokenKind};
use ir::{Attr, AttrKind, Code, Dense, Int, Scalar, Type, counted, join};

/// A hex payload of more digits than this stays in the text until an element is asked for.
const DEFERRED_DIGITS: usize = 4096;

pub(super) fn decode(digits: &str) -> Vec<u8> {
    let nibble = |digit: u8| (digit & 15) + 9 * (digit >> 6);
    digits.as_bytes().chunks_exact(2).map(|pair| nibble(pair[0]) << 4 | nibble(pair[1])).collect()
}

/// The digits of a string `"0x…"`.
pub(super) fn hex_digits(token: Token<'_>) -> Result<&str> {
    let digits = token.text.strip_prefix("\"0x").and_then(|rest| rest.strip_suffix('"'));
    // Without an early exit, the test is vectorized.
    let is_hex = |digits: &&str| {
        digits.len().is_multiple_of(2) && digits.bytes().fold(true, |all, byte| all & byte.is_ascii_hexdigit())
    };
    let complaint = "expected `0x` and pairs of hex digits";
    digits.filter(is_hex).ok_or_else(|| Error::new(Span::at(token.start, 1), Code::InvalidAttribute, complaint))
}

/// The elements read so far: packed, or as strings.
#[derive(Default)]
struct Elements {
    bytes: Vec<u8>,
    strings: Vec<Scalar>,
}

impl Parser<'_> {
    /// The `: type` of an elements attribute, unless the op gives it.
    pub(super) fn elements_type(&mut self, given: Option<Type>, must_be_static: bool) -> Result<Type> {
        let start = self.offset();
        let ty = given.map_or_else(|| self.colon_type(), Ok)?;
        self.check_elements_type(ty, start, must_be_static)
    }

    fn check_elements_type(&self, ty: Type, start: u32, must_be_static: bool) -> Result<Type> {
        match ty.shaped() {
            None if ty.as_dialect().is_some() => Err(Error::Unsupported),
            Some(_) if ty.has_static_shape() || !must_be_static => Ok(ty),
            _ => {
                Err(self.error_from(start, Code::InvalidAttribute, format!("elements need a static shape, not `{ty}`")))
            }
        }
    }

    /// The type follows the elements, so they are skipped first and read once it is known.
    pub(super) fn dense_attr(&mut self, given: Option<Type>) -> Result<Attr> {
        let open = self.offset();
        self.expect("<")?;
        let first = self.token;

        // After MLIR 22 the type may come first, with an attribute for each element.
        if self.at("tensor") || self.at("vector") {
            self.note_newer();
            return Err(Error::Unsupported);
        }

        self.skip_elements()?;

        let type_start = self.offset();
        let ty = given.map_or_else(|| self.colon_type(), Ok)?;
        let end = self.previous_end;

        // The rules of another dialect's op would take a constant without elements for a fault.
        if ty.as_dialect().is_some_and(|item| item.dialect() == self.op.state.kind.dialect()) {
            self.seek(open);
            let text = self.bracketed_text()?;
            self.seek(end);
            return Ok(Attr::new(AttrKind::UnreadElements(format!("dense<{text}>"), ty)));
        }
        self.check_elements_type(ty, type_start, true)?;

        let dense = match Dense::element_bytes(ty.element()) {
            Some(size) if first.kind == TokenKind::String => self.hex_elements(first, ty, size)?,
            _ => {
                self.seek(first.start);
                let dense = self.listed_elements(ty)?;
                self.expect(">")?;
                self.seek(end);
                dense
            }
        };
        Ok(Attr::dense(dense))
    }

    /// Through the `>`.
    fn skip_elements(&mut self) -> Result<()> {
        while !self.eat(">") {
            let is_literal = matches!(self.token.kind, TokenKind::Integer | TokenKind::Float | TokenKind::String);
            if !is_literal && !matches!(self.token.text, "[" | "]" | "(" | ")" | "," | "-" | "true" | "false") {
                return Err(self.expected("an element or `>`"));
            }
            self.bump();
        }
        Ok(())
    }

    /// `<indices, values>`, which is checked and then kept as text.
    pub(super) fn sparse_attr(&mut self, given: Option<Type>) -> Result<Attr> {
        let open = self.token;
        let text = self.bracketed_text()?;
        let ty = self.elements_type(given, true)?;
        let end = self.previous_end;

        self.seek(open.end());
        if !self.at(">") {
            self.sparse_entries(ty)?;
        }
        self.seek(end);
        Ok(Attr::new(AttrKind::UnreadElements(format!("sparse<{text}>"), ty)))
    }

    fn sparse_entries(&mut self, ty: Type) -> Result<()> {
        let start = self.offset();
        let count = self.sparse_indices(ty)?;
        self.expect(",")?;

        if self.at("[") {
            let shape = self.element_list(ty.element(), &mut Elements::default())?;
            if shape != [count] {
                let message = format!("expected a list of {}", counted(count as usize, "value"));
                return Err(self.error_from(start, Code::InvalidAttribute, message));
            }
        } else if !self.at_kind(TokenKind::String) {
            self.element(ty.element())?;
        }
        Ok(())
    }

    /// Gives how many there are. A lone number stands for one index, with that number in every dim.
    fn sparse_indices(&mut self, ty: Type) -> Result<i64> {
        let start = self.offset();
        let dims = ty.dims().unwrap_or_default();

        let mut indices = Elements::default();
        let shape = if self.at("[") {
            self.element_list(Type::i64(), &mut indices)?
        } else {
            let index = self.scalar(Type::i64())?;
            dims.iter().for_each(|_| index.write(&mut indices.bytes));
            vec![1, dims.len() as i64]
        };

        let is_flat_list = shape.len() == 1 && dims.len() == 1;
        if shape[1..] != [dims.len() as i64] && !is_flat_list {
            let message = format!("each index into `{ty}` needs {}", counted(dims.len(), "coordinate"));
            return Err(self.error_from(start, Code::InvalidAttribute, message));
        }

        let coordinates = indices.bytes.as_chunks().0.iter().map(|&bytes| i64::from_le_bytes(bytes));
        if let Some((outside, _)) = coordinates.zip(dims.iter().cycle()).find(|(at, dim)| !(0..**dim).contains(at)) {
            return Err(self.error_from(
                start,
                Code::InvalidAttribute,
                format!("the coordinate {outside} lies outside `{ty}`"),
            ));
        }
        Ok(shape[0])
    }

    fn listed_elements(&mut self, ty: Type) -> Result<Dense> {
        let start = self.offset();
        let dims = ty.dims().unwrap_or_default();

        if self.at(">") && ty.element_count() == Some(0) {
            return Ok(Dense::from_bytes(ty, Vec::new()));
        }
        if !self.at("[") {
            return Ok(Dense::splat(ty, &self.element(ty.element())?));
        }

        let mut elements = Elements::default();
        let shape = self.element_list(ty.element(), &mut elements)?;
        if shape != dims {
            let message = format!("the elements have shape [{}], but the type is `{ty}`", join(shape, ", "));
            return Err(self.error_from(start, Code::InvalidAttribute, message));
        }

        Ok(if elements.strings.is_empty() {
            Dense::from_bytes(ty, elements.bytes)
        } else {
            Dense::new(ty, elements.strings)
        })
    }

    /// Gives the shape of the list.
    fn element_list(&mut self, ty: Type, elements: &mut Elements) -> Result<Vec<i64>> {
        let mut inner_shape = None;
        let items = self.list("[]", |parser| {
            let start = parser.offset();
            let mut shape = Vec::new();
            if parser.at("[") {
                shape = parser.nested(|parser| parser.element_list(ty, elements))?;
            } else {
                match parser.element(ty)? {
                    string @ Scalar::String(_) => elements.strings.push(string),
                    number => number.write(&mut elements.bytes),
                }
            }

            if *inner_shape.get_or_insert_with(|| shape.clone()) != shape {
                return Err(parser.error_from(
                    start,
                    Code::InvalidAttribute,
                    "this item has another shape than the first",
                ));
            }
            Ok(())
        })?;
        Ok([items.len() as i64].into_iter().chain(inner_shape.unwrap_or_default()).collect())
    }

    fn element(&mut self, ty: Type) -> Result<Scalar> {
        if let Some(part) = ty.complex_element() {
            return self.within("()", |parser| {
                let real = parser.scalar(part)?;
                parser.expect(",")?;
                Ok(Scalar::Complex(Box::new([real, parser.scalar(part)?])))
            });
        }

        match ty.width() {
            // Packing such elements would take far more memory than their text.
            Some(width) if width > 1 << 16 => Err(Error::Unsupported),
            Some(_) => self.scalar(ty),
            None => {
                let token = self.expect_kind(TokenKind::String, &format!("a string, since the elements are `{ty}`"))?;
                self.unescaped(token, 0).map(Scalar::String)
            }
        }
    }

    fn hex_elements(&mut self, token: Token, ty: Type, size: usize) -> Result<Dense> {
        let digits = hex_digits(token)?;
        let length = digits.len() / 2;
        let count = ty.element_count().unwrap_or(i64::MAX) as usize;

        if ty.element().width() == Some(1)
            && length != count
            && let Some(booleans) = unpacked_booleans(ty, count, &decode(digits))
        {
            return Ok(booleans);
        }

        let is_splat = length == size;
        if !is_splat && Some(length) != count.checked_mul(size) {
            let message = format!("{length} bytes are neither one element nor all elements of `{ty}`");
            return Err(Error::new(Span::at(token.start, 1), Code::InvalidAttribute, message));
        }

        Ok(match self.input.retain {
            Some(retain) if digits.len() > DEFERRED_DIGITS && !is_splat => {
                let text = retain(Span::at(token.start + 3, digits.len()));
                Dense::deferred(ty, move || decode(&text()))
            }
            _ => Dense::from_bytes(ty, decode(digits)),
        })
    }
}

/// Some releases pack eight booleans into a byte.
fn unpacked_booleans(ty: Type, count: usize, bytes: &[u8]) -> Option<Dense> {
    let bit = |index: usize| Scalar::Int(Int::from_bool(bytes[index / 8] >> (index % 8) & 1 == 1));

    match bytes {
        [0 | 0xFF] => Some(Dense::splat(ty, &bit(0))),
        _ if bytes.len() == count.div_ceil(8) => Some(Dense::new(ty, (0..count).map(bit))),
        _ => None,
    }
}
