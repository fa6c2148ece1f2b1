//! Between our offsets, edits and diagnostics and those of the protocol.

use super::worker::Open;
use ide::TextRange;
use ir::{Code, Severity};
use tower_lsp_server::ls_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, DocumentChanges, Location,
    NumberOrString, OneOf, OptionalVersionedTextDocumentIdentifier, Position, Range, TextDocumentContentChangeEvent,
    TextDocumentEdit, TextEdit, WorkspaceEdit,
};

/// What an editor shows as the source of our diagnostics.
pub const SOURCE: &str = "mlir-analyzer";

pub fn severity(severity: Severity) -> DiagnosticSeverity {
    match severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Info => DiagnosticSeverity::INFORMATION,
        Severity::Hint => DiagnosticSeverity::HINT,
    }
}

pub fn change(event: TextDocumentContentChangeEvent) -> ide::Change {
    let position = |position: Position| ide::Position { line: position.line, column: position.character };
    ide::Change { range: event.range.map(|range| position(range.start)..position(range.end)), text: event.text }
}

impl Open {
    pub fn offset(&self, position: Position) -> usize {
        self.document.offset(
            ide::Position { line: position.line, column: position.character },
            self.session.abilities().encoding(),
        )
    }

    /// A range that ends before it starts is empty.
    pub fn text_range(&self, range: Range) -> TextRange {
        let start = self.offset(range.start);
        start..self.offset(range.end).max(start)
    }

    pub fn position(&self, offset: usize) -> Position {
        let position = self.document.position(offset, self.session.abilities().encoding());
        Position::new(position.line, position.column)
    }

    pub fn range(&self, range: &TextRange) -> Range {
        Range::new(self.position(range.start), self.position(range.end))
    }

    pub fn location(&self, range: &TextRange) -> Location {
        Location::new(self.uri.clone(), self.range(range))
    }

    pub fn text_edits(&self, edits: Vec<ide::TextEdit>) -> Vec<TextEdit> {
        edits.into_iter().map(|edit| TextEdit::new(self.range(&edit.range), edit.text)).collect()
    }

    /// With the version where the client takes one, so that it refuses edits to text that has changed since.
    pub fn workspace_edit(&self, edits: Vec<ide::TextEdit>) -> WorkspaceEdit {
        let edits = self.text_edits(edits);
        if !self.session.abilities().versions_edits {
            return WorkspaceEdit::new([(self.uri.clone(), edits)].into());
        }
        let text_document = OptionalVersionedTextDocumentIdentifier::new(self.uri.clone(), self.version);
        let edit = TextDocumentEdit { text_document, edits: edits.into_iter().map(OneOf::Left).collect() };
        WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![edit])), ..Default::default() }
    }

    pub fn diagnostic(&self, found: ide::Diagnostic) -> Diagnostic {
        let related = |(range, message): (TextRange, String)| DiagnosticRelatedInformation {
            location: self.location(&range),
            message,
        };
        self.session.abilities().fit_diagnostic(Diagnostic {
            range: self.range(&found.range),
            severity: Some(severity(found.severity)),
            code: Some(NumberOrString::String(found.code.name().into())),
            source: Some(SOURCE.into()),
            message: found.message,
            related_information: (!found.related.is_empty()).then(|| found.related.into_iter().map(related).collect()),
            tags: (found.code == Code::Unused).then(|| vec![DiagnosticTag::UNNECESSARY]),
            ..Default::default()
        })
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let settings = self.session.settings();

        let mut all = self.document.unsuppressed_diagnostics();
        all.retain_mut(|found| settings.shows(found.code) && self.levels.adjust(found.code, &mut found.severity));
        all.into_iter().map(|found| self.diagnostic(found)).collect()
    }
}
