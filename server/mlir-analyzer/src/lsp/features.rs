//! Hover, hints, completion and signature help, in the protocol's terms.

use super::downgrade::markup;
use super::worker::Open;
use ide::{CompletionKind, HintKind};
use tower_lsp_server::ls_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionResponse, Documentation, Hover, HoverContents,
    InlayHint, InlayHintKind, InsertTextFormat, ParameterInformation, ParameterLabel, Range, SignatureHelp,
    SignatureInformation, TextEdit,
};

fn completion_kind(kind: CompletionKind) -> CompletionItemKind {
    match kind {
        CompletionKind::Dialect => CompletionItemKind::MODULE,
        CompletionKind::Op => CompletionItemKind::FUNCTION,
        CompletionKind::Value => CompletionItemKind::VARIABLE,
        CompletionKind::Block => CompletionItemKind::FIELD,
        CompletionKind::Symbol => CompletionItemKind::REFERENCE,
        CompletionKind::Alias => CompletionItemKind::CONSTANT,
        CompletionKind::Type => CompletionItemKind::STRUCT,
        CompletionKind::Attribute => CompletionItemKind::PROPERTY,
        CompletionKind::Keyword => CompletionItemKind::KEYWORD,
    }
}

impl Open {
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let mut hover = self.document.hover_while(offset, &|| !self.is_outdated())?;
        self.document.add_source(&mut hover, &|position| self.source_address(position));
        let contents = HoverContents::Markup(markup(hover.markdown, self.session.abilities().renders_hover_markdown));
        Some(Hover { contents, range: Some(self.range(&hover.range)) })
    }

    pub fn inlay_hints(&self, range: Range) -> Vec<InlayHint> {
        let hint = |hint: ide::Hint| InlayHint {
            position: self.position(hint.offset),
            padding_left: Some(!hint.text.starts_with(':')),
            label: hint.text.into(),
            kind: (hint.kind == HintKind::Dims).then_some(InlayHintKind::TYPE),
            text_edits: None,
            tooltip: None,
            padding_right: None,
            data: None,
        };
        self.document
            .hints_while(self.text_range(range), &self.session.settings().hint_kinds(), &|| !self.is_outdated())
            .into_iter()
            .map(hint)
            .collect()
    }

    pub fn completions(&self, offset: usize) -> Option<CompletionResponse> {
        let completions = self.document.completions(offset)?;
        let range = self.range(&completions.range);
        let item = |(rank, item): (usize, ide::Completion)| {
            let snippet = item.snippet.filter(|_| self.session.abilities().has_snippets);
            CompletionItem {
                kind: Some(completion_kind(item.kind)),
                detail: Some(item.detail),
                documentation: item.documentation.map(Documentation::String),
                sort_text: Some(format!("{rank:04}")),
                insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
                text_edit: Some(
                    TextEdit::new(range, snippet.or(item.text).unwrap_or_else(|| item.label.clone())).into(),
                ),
                label: item.label,
                ..Default::default()
            }
        };
        let is_incomplete = completions.is_incomplete;
        Some(
            CompletionList { is_incomplete, items: completions.items.into_iter().enumerate().map(item).collect() }
                .into(),
        )
    }

    pub fn signature_help(&self, offset: usize) -> Option<SignatureHelp> {
        let signature = self.document.signature(offset)?;
        let abilities = self.session.abilities();

        // The protocol counts a label's offsets in UTF-16. Of the clients that count positions in UTF-8, some count
        // these in bytes too, so for them the label is ASCII, where both counts agree.
        let spelt = |text: &str| match abilities.encoding() {
            ide::Encoding::Utf8 => text.replace('⟦', "(").replace('⟧', ")?").replace('…', "..."),
            _ => text.to_owned(),
        };
        let offset_of = |byte: usize| ide::Encoding::Utf16.length(&spelt(&signature.label[..byte])) as u32;
        let parameter = |range: &ide::TextRange| {
            let label = if abilities.has_parameter_offsets {
                ParameterLabel::LabelOffsets([offset_of(range.start), offset_of(range.end)])
            } else {
                ParameterLabel::Simple(spelt(&signature.label[range.clone()]))
            };
            ParameterInformation { label, documentation: None }
        };

        let active_parameter = Some(signature.active as u32);
        let information = SignatureInformation {
            label: spelt(&signature.label),
            documentation: None,
            parameters: Some(signature.parameters.iter().map(parameter).collect()),
            active_parameter,
        };
        Some(SignatureHelp { signatures: vec![information], active_signature: Some(0), active_parameter })
    }
}
