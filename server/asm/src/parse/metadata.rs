//! The resources in a file's `{-# … #-}`. They are checked, and kept only as text.

use super::dense::hex_digits;
use super::{Error, Parser, Result};
use crate::{Span, TokenKind};
use ir::Code;

impl Parser<'_> {
    /// What stands between `{-#` and `#-}`.
    pub(crate) fn metadata_sections(&mut self) -> Result<()> {
        if !self.at("#-}") {
            self.separated(Self::resource_section)?;
        }
        if self.at("#-}") { Ok(()) } else { Err(self.expected("`,` or `#-}`")) }
    }

    fn resource_section(&mut self) -> Result<()> {
        let section = self.eat_any(&["dialect_resources", "external_resources"]);
        let section = section.ok_or_else(|| self.expected("`dialect_resources` or `external_resources`"))?;
        self.expect(":")?;
        let group = |parser: &mut Self| {
            let holds_blobs = parser.keyword()? == "builtin" && section == "dialect_resources";
            parser.expect(":")?;
            parser.list("{}", |parser| parser.resource(holds_blobs))
        };
        self.list("{}", group).map(drop)
    }

    fn resource(&mut self, is_blob: bool) -> Result<()> {
        self.keyword_or_string()?;
        self.expect(":")?;
        if !is_blob {
            return self.attr().map(drop);
        }
        let token = self.expect_kind(TokenKind::String, "a string of hex digits")?;
        let alignment = hex_digits(token)?.get(..8).and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let complaint = "a blob must start with its alignment, a power of two in four little-endian bytes";
        match alignment {
            Some(alignment) if alignment.count_ones() <= 1 => Ok(()),
            _ => Err(Error::new(Span::at(token.start, 1), Code::InvalidAttribute, complaint)),
        }
    }
}
