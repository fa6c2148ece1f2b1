//! The resources in a file's `{-# … #-}`. They are checked, and stay in the text until they are needed.

use super::dense::{decode, hex_digits};
use super::{Error, Parser, Result};
use crate::{Span, Token, TokenKind, Unit};
use ir::{Blob, Code, Name};
use std::sync::PoisonError;

/// A blob starts with its alignment.
const ALIGNMENT_DIGITS: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Resource {
    pub blob: Blob,
    /// The index of the metadata section that defines it, and where its key stands in that.
    key: Option<(usize, Span)>,
}

impl Unit {
    /// Where the file's resources give the blob of that key.
    pub fn resource_span(&self, key: Name) -> Option<Span> {
        let (section, span) = self.resources.get(&key)?.key?;
        Some(span.after(self.metadata.get(section)?.start))
    }
}

impl Parser<'_> {
    /// The blob of that key, which the file's resources may fill later.
    pub(super) fn blob(&mut self, key: Name) -> Blob {
        let mut shared = self.shared.map(|shared| shared.resources.lock().unwrap_or_else(PoisonError::into_inner));
        let resources = shared.as_deref_mut().unwrap_or(&mut self.unit.resources);

        resources.entry(key).or_default().blob.clone()
    }

    /// What stands between the `{-#` at `start` and its `#-}`.
    pub(crate) fn metadata_sections(&mut self, start: u32) -> Result<()> {
        if !self.at("#-}") {
            self.separated(|parser| parser.resource_section(start))?;
        }
        if self.at("#-}") { Ok(()) } else { Err(self.expected("`,` or `#-}`")) }
    }

    fn resource_section(&mut self, start: u32) -> Result<()> {
        let section = self.eat_any(&["dialect_resources", "external_resources"]);
        let section = section.ok_or_else(|| self.expected("`dialect_resources` or `external_resources`"))?;
        self.expect(":")?;
        let group = |parser: &mut Self| {
            let holds_blobs = parser.keyword()? == "builtin" && section == "dialect_resources";
            parser.expect(":")?;
            parser.list("{}", |parser| parser.resource(holds_blobs, start))
        };
        self.list("{}", group).map(drop)
    }

    fn resource(&mut self, is_blob: bool, section_start: u32) -> Result<()> {
        let key_span = self.token.span().since(section_start);
        let key = self.keyword_or_string()?;
        self.expect(":")?;
        if !is_blob {
            return self.attr().map(drop);
        }

        let token = self.expect_kind(TokenKind::String, "a string of hex digits")?;
        let digits = hex_digits(token)?;
        let alignment = digits.get(..ALIGNMENT_DIGITS).and_then(|digits| u32::from_str_radix(digits, 16).ok());
        if alignment.is_none_or(|alignment| alignment.count_ones() > 1) {
            let complaint = "a blob must start with its alignment, a power of two in four little-endian bytes";
            return Err(Error::new(Span::at(token.start, 1), Code::InvalidAttribute, complaint));
        }

        let section = self.unit.metadata.len();
        let resource = self.unit.resources.entry(Name::new(&key)).or_default();
        resource.key.get_or_insert((section, key_span));

        let blob = resource.blob.clone();
        self.fill_blob(&blob, token, &digits[ALIGNMENT_DIGITS..]);
        Ok(())
    }

    /// `digits` end the string `token`.
    fn fill_blob(&self, blob: &Blob, token: Token, digits: &str) {
        let length = digits.len() / 2;

        match self.input.retain {
            Some(retain) => {
                let text = retain(Span::at(token.end() - 1 - digits.len() as u32, digits.len()));
                blob.fill(length, move || decode(&text()));
            }
            None => {
                let bytes = decode(digits);
                blob.fill(length, || bytes);
            }
        }
    }
}
