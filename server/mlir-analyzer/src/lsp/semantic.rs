//! Semantic tokens.

use super::worker::Open;
use ide::Highlight;
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp_server::ls_types::{
    Position, Range, SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensLegend,
};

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

/// Other requests get their turn after each so many lines.
const LINES_PER_TURN: u32 = 500;

impl Open {
    /// Lets other requests be answered, and fails if the tokens need not be finished.
    fn end_turn(&self, is_cancelled: bool) -> Result<()> {
        const SERVER_CANCELLED: i64 = -32802;

        if is_cancelled {
            return Err(Error::request_cancelled());
        }
        // The tokens of the old text are still of use, so we drop them only for a client that has agreed to ask again.
        if self.session.abilities().lets_us_cancel_tokens && self.is_outdated() {
            return Err(Error { code: ErrorCode::ServerError(SERVER_CANCELLED), ..Error::request_cancelled() });
        }
        self.answer_waiting_requests();
        Ok(())
    }

    pub fn semantic_tokens(&self, range: Range, is_cancelled: impl Fn() -> bool) -> Result<SemanticTokens> {
        // A client asks for a whole file unprompted, and that would have every dump of a large log analysed.
        if self.document.is_too_much_to_look_at(self.text_range(range)) {
            return Ok(SemanticTokens::default());
        }

        let mut data = Vec::new();
        let mut previous = Position::default();

        let last = range.end.line.min(self.position(self.document.len_bytes()).line);
        for first in (range.start.line..=last).step_by(LINES_PER_TURN as usize) {
            if first > range.start.line {
                self.end_turn(is_cancelled())?;
            }

            let lines = Range::new(Position::new(first, 0), Position::new(last.min(first + LINES_PER_TURN - 1), 0));
            let highlights = self.document.highlights(self.text_range(lines));
            let ends = highlights.iter().flat_map(|(range, _)| [range.start, range.end]);
            let positions = self.document.positions(&ends.collect::<Vec<_>>(), self.session.abilities().encoding());
            for ((_, highlight), ends) in highlights.iter().zip(positions.chunks(2)) {
                let start = Position::new(ends[0].line, ends[0].column);
                data.push(SemanticToken {
                    delta_line: start.line - previous.line,
                    delta_start: start.character - if start.line == previous.line { previous.character } else { 0 },
                    length: ends[1].column.saturating_sub(start.character),
                    token_type: TYPES.iter().take_while(|(known, _)| known != highlight).count() as u32,
                    token_modifiers_bitset: 0,
                });
                previous = start;
            }
        }
        Ok(SemanticTokens { result_id: None, data })
    }
}
