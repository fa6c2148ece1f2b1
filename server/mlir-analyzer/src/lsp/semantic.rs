//! Semantic tokens.

use super::worker::Open;
use ide::{Highlight, TextRange};
use tower_lsp_server::ls_types::{Position, SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensLegend};

const TYPES: &[(Highlight, &str)] = &[
    (Highlight::Op, "function"),
    (Highlight::Value, "variable"),
    (Highlight::Parameter, "parameter"),
    (Highlight::Block, "label"),
    (Highlight::Symbol, "namespace"),
    (Highlight::Type, "type"),
    (Highlight::Attribute, "enumMember"),
    (Highlight::Key, "property"),
    (Highlight::Keyword, "keyword"),
    (Highlight::Number, "number"),
    (Highlight::String, "string"),
    (Highlight::Comment, "comment"),
    (Highlight::Directive, "macro"),
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.iter().map(|&(_, name)| SemanticTokenType::new(name)).collect(),
        token_modifiers: Vec::new(),
    }
}

impl Open {
    pub fn semantic_tokens(&self, range: TextRange) -> SemanticTokens {
        let mut previous = Position::default();
        let token = |(range, highlight): (TextRange, Highlight)| {
            let range = self.range(&range);
            let before = std::mem::replace(&mut previous, range.start);
            SemanticToken {
                delta_line: range.start.line - before.line,
                delta_start: range.start.character - if range.start.line == before.line { before.character } else { 0 },
                length: range.end.character.saturating_sub(range.start.character),
                token_type: TYPES.iter().take_while(|(known, _)| *known != highlight).count() as u32,
                token_modifiers_bitset: 0,
            }
        };
        SemanticTokens { result_id: None, data: self.document.highlights(range).into_iter().map(token).collect() }
    }
}
