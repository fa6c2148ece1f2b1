//! `dense<…>` and `sparse<…>` attributes.

use super::{Error, Parser, Result};
use crate::{Span, Token, TokenKind};
use ir::{Attr, AttrKind, Code, Dense, Int, Scalar, Type, counted, join};

/// A hex payload of more digits than this stays in the text until an element is asked for.
const DEFERRED_DIGITS: usize = 4096;

fn decode(digits: &str) -> Vec<u8> {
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
        self.expect("<")?;
        let first = self.token;

        // After MLIR 22 the type may come first, with an attribute for each element.
        if self.at("tensor") || self.at("vector") {
            self.note_newer();
            return Err(Error::Unsupported);
        }

        while !self.at(">") {
            use TokenKind::{Float, Integer, String};
            let literal = matches!(self.token.kind, Integer | Float | String)
                || matches!(self.token.text, "[" | "]" | "(" | ")" | "," | "-" | "true" | "false");
            if !literal {
                return Err(self.expected("an element or `>`"));
            }
            self.bump();
        }
        self.bump();
        let ty = self.elements_type(given, true)?;
        let end = self.previous_end;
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

    /// `<indices, values>`, which is checked and then kept as text.
    pub(super) fn sparse_attr(&mut self, given: Option<Type>) -> Result<Attr> {
        let open = self.token;
        let (text, ty) = (self.bracketed_text()?, self.elements_type(given, true)?);
        let end = self.previous_end;
        self.seek(open.end());
        if !self.at(">") {
            self.sparse_entries(ty)?;
        }
        self.seek(end);
        Ok(Attr::new(AttrKind::Sparse(text, ty)))
    }

    fn sparse_entries(&mut self, ty: Type) -> Result<()> {
        let (start, dims) = (self.offset(), ty.dims().unwrap_or_default());
        let (mut indices, mut values) = (Elements::default(), Elements::default());
        let shape = match self.at("[") {
            true => self.element_list(Type::i64(), &mut indices)?,
            false => {
                let index = self.scalar(Type::i64())?;
                dims.iter().for_each(|_| index.write(&mut indices.bytes));
                vec![1, dims.len() as i64]
            }
        };
        let refuse = |p: &Self, message: String| Err(p.error_from(start, Code::InvalidAttribute, message));
        if shape[1..] != [dims.len() as i64] && (shape.len(), dims.len()) != (1, 1) {
            return refuse(self, format!("each index into `{ty}` needs {}", counted(dims.len(), "coordinate")));
        }
        let coordinates = indices.bytes.as_chunks().0.iter().map(|&bytes| i64::from_le_bytes(bytes));
        if let Some((at, _)) = coordinates.zip(dims.iter().cycle()).find(|(at, dim)| !(0..**dim).contains(at)) {
            return refuse(self, format!("the coordinate {at} lies outside `{ty}`"));
        }
        self.expect(",")?;
        if self.at("[") {
            if self.element_list(ty.element(), &mut values)? != shape[..1] {
                return refuse(self, format!("expected a list of {}", counted(shape[0] as usize, "value")));
            }
        } else if !self.at_kind(TokenKind::String) {
            self.element(ty.element())?;
        }
        Ok(())
    }

    fn listed_elements(&mut self, ty: Type) -> Result<Dense> {
        let (start, dims) = (self.offset(), ty.dims().unwrap_or_default());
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
        let items = self.list("[]", |p| {
            let start = p.offset();
            let mut shape = Vec::new();
            if p.at("[") {
                shape = p.nested(|p| p.element_list(ty, elements))?;
            } else {
                match p.element(ty)? {
                    string @ Scalar::String(_) => elements.strings.push(string),
                    number => number.write(&mut elements.bytes),
                }
            }
            if *inner_shape.get_or_insert_with(|| shape.clone()) != shape {
                return Err(p.error_from(start, Code::InvalidAttribute, "this item has another shape than the first"));
            }
            Ok(())
        })?;
        Ok([items.len() as i64].into_iter().chain(inner_shape.unwrap_or_default()).collect())
    }

    fn element(&mut self, ty: Type) -> Result<Scalar> {
        if let Some(part) = ty.complex_element() {
            return self.within("()", |p| {
                let real = p.scalar(part)?;
                p.expect(",")?;
                Ok(Scalar::Complex(Box::new([real, p.scalar(part)?])))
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
        let refuse = |message: String| Error::new(Span::at(token.start, 1), Code::InvalidAttribute, message);
        let digits = hex_digits(token)?;
        let (length, count) = (digits.len() / 2, ty.element_count().unwrap_or(i64::MAX) as usize);
        if ty.element().width() == Some(1) && length != count {
            let bytes = decode(digits);
            let bit = |index: usize| Scalar::Int(Int::from_bool(bytes[index / 8] >> (index % 8) & 1 == 1));
            match bytes.as_slice() {
                [0 | 0xFF] => return Ok(Dense::splat(ty, &bit(0))),
                _ if length == count.div_ceil(8) => return Ok(Dense::new(ty, (0..count).map(bit))),
                _ => {}
            }
        }
        if length != size && Some(length) != count.checked_mul(size) {
            return Err(refuse(format!("{length} bytes are neither one element nor all elements of `{ty}`")));
        }
        Ok(match self.input.retain.filter(|_| digits.len() > DEFERRED_DIGITS && length != size) {
            Some(retain) => {
                let text = retain(Span::at(token.start + 3, digits.len()));
                Dense::deferred(ty, move || decode(&text()))
            }
            None => Dense::from_bytes(ty, decode(digits)),
        })
    }
}
