//! What must hold for any text. The property tests and the fuzz targets share these; each panics if its law is broken.

use ide::{Action, Change, Document, Edits, Encoding, HintKind, ParseBudget, PassFailure, TextRange, apply_edits};

fn errors(document: &Document) -> Vec<ide::Diagnostic> {
    let is_error = |found: &ide::Diagnostic| found.code.severity() == ir::Severity::Error;
    document.diagnostics().into_iter().filter(is_error).collect()
}

/// Each chunk that can be printed.
fn printed(document: &Document, generic: bool) -> Vec<Option<String>> {
    document.opt(&[], generic).map(Result::ok).collect()
}

fn comments(text: &str) -> Vec<&str> {
    let tokens = asm::Lexer::new(text, 0).filter(|token| token.kind == asm::TokenKind::Comment);
    let mut all: Vec<_> = tokens.map(|token| token.text.trim_end()).collect();
    all.sort();
    all
}

fn hints(document: &Document) -> Vec<ide::Hint> {
    document.hints(0..document.len_bytes(), &[HintKind::Value, HintKind::Dims])
}

fn assert_is_as_fresh(document: &Document, text: &str, story: &str) {
    let fresh = Document::new(text);

    assert_eq!(document.text(), text);
    assert_eq!(document.diagnostics(), fresh.diagnostics(), "{story}");
    assert_eq!(hints(document), hints(&fresh), "{story}");
    assert_eq!(document.outline(), fresh.outline(), "{story}");
    assert_eq!(printed(document, true), printed(&fresh, true), "{story}");
}

/// An edit is a place, the number of bytes to remove, and the text to insert. Any place will do.
pub fn edits_give_what_a_fresh_read_gives(text: &str, edits: &[(usize, usize, String)]) {
    let (mut document, mut text) = (Document::new(text), text.to_owned());
    for (place, removed, inserted) in edits {
        let start = text.floor_char_boundary(place % (text.len() + 1));
        let range: TextRange = start..text.floor_char_boundary(start + removed);
        // So that there are memoized facts to go stale.
        hints(&document);
        let story = format!("after {range:?} became {inserted:?} in\n{text}");
        let snapshot = (place % 2 == 0).then(|| (document.clone(), document.diagnostics()));
        document.edit(range.clone(), inserted);
        if let Some((snapshot, before)) = snapshot {
            assert_eq!(snapshot.diagnostics(), before, "in a snapshot, {story}");
        }
        text.replace_range(range, inserted);
        assert_is_as_fresh(&document, &text, &story);
    }
}

/// Each message is a list of edits. With a small budget, many are left unread for a while.
pub fn messages_give_what_a_fresh_read_gives(text: &str, messages: &[Vec<(TextRange, String)>], budget: ParseBudget) {
    let mut document = Document::new(text);
    let mut story = format!("in\n{text}");
    let mut text = text.to_owned();

    for edits in messages {
        let mut changes = Vec::new();
        for (range, inserted) in edits {
            let start = text.floor_char_boundary(range.start);
            let range = start..text.floor_char_boundary(range.end);

            // No position lies within a line end.
            let lines = Document::new("").unparsed_after(&Edits::NewText(text.clone()));
            let positions = lines.position(range.start, Encoding::Utf8)..lines.position(range.end, Encoding::Utf8);
            let range = lines.offset(positions.start, Encoding::Utf8)..lines.offset(positions.end, Encoding::Utf8);

            story += &format!("\nthen {range:?} became {inserted:?}");
            changes.push(Change { range: Some(positions), text: inserted.clone() });
            text.replace_range(range, inserted);
        }

        document.apply(&document.resolve(changes, Encoding::Utf8), budget);
        if document.is_read() {
            assert_is_as_fresh(&document, &text, &story);
        } else {
            document.diagnostics();
        }
    }

    document.catch_up(ParseBudget::UNLIMITED);
    assert_is_as_fresh(&document, &text, &story);
}

/// The dialects whose verifiers are whole. The custom form of another's op may rest on a rule that we do not check.
const VERIFIED: &str =
    "builtin func arith math index complex cf scf affine tensor memref bufferization linalg tosa shape vector ub quant";

pub fn printing_keeps_the_meaning(text: &str) {
    let document = Document::new(text);
    let is_foreign = |token: asm::Token| {
        let dialect = token.text.trim_start_matches('"').split_once('.').map(|(dialect, _)| dialect);
        dialect.is_some_and(|dialect| {
            ods::built_in().has_dialect(dialect) && !VERIFIED.split(' ').any(|name| name == dialect)
        })
    };
    if asm::Lexer::new(text, 0).any(is_foreign) {
        return;
    }
    for (generic, custom) in printed(&document, true).into_iter().zip(printed(&document, false)) {
        for form in generic.iter().chain(custom.iter().filter(|_| generic.is_some())) {
            assert_eq!(
                printed(&Document::new(form), true),
                std::slice::from_ref(&generic),
                "printed as\n{form}\nfrom\n{text}"
            );
        }
    }
}

pub fn formatting_keeps_the_meaning_and_settles(text: &str) {
    let document = Document::new(text);
    let formatted = apply_edits(text, &document.format());
    let again = Document::new(&formatted);
    assert_eq!(printed(&again, true), printed(&document, true), "in\n{text}");
    assert_eq!(comments(&formatted), comments(text));
    assert_eq!(formatted.matches('\n').count(), text.matches('\n').count(), "in\n{text}");
    assert_eq!(apply_edits(&formatted, &again.format()), formatted, "from\n{text}");
}

fn keeps_validity_and_comments(what: &str, text: &str, errors_before: usize, edits: &[ide::TextEdit]) {
    let edited = apply_edits(text, edits);
    assert!(errors(&Document::new(&edited)).len() <= errors_before, "{what} made\n{edited}\nof\n{text}");
    assert_eq!(comments(&edited), comments(text), "{what} made\n{edited}\nof\n{text}");
}

/// Mending one error may bring others to light, so only its own kind is counted.
fn removes_its_diagnostic(title: &str, text: &str, fixed: &ide::Diagnostic, edits: &[ide::TextEdit]) {
    let count = |text: &str| {
        let is_alike = |found: &&ide::Diagnostic| found.code == fixed.code && found.message.ends_with(&fixed.message);
        Document::new(text).diagnostics().iter().filter(is_alike).count()
    };

    let edited = apply_edits(text, edits);
    assert!(count(&edited) < count(text), "`{title}` leaves \"{}\" in\n{edited}\nof\n{text}", fixed.message);
}

/// Such a comment starts a chunk once the code before it is removed. The rewrite can then only be withheld.
fn has_marker_after_code(text: &str) -> bool {
    let mut code_before_marker = text.lines().filter_map(|line| Some(line.split_once("// -----")?.0.trim()));
    code_before_marker.any(|code| !code.is_empty() && !code.starts_with("//"))
}

pub fn actions_add_no_error_and_keep_comments(text: &str, place: usize) {
    if has_marker_after_code(text) {
        return;
    }

    let document = Document::new(text);
    let at = text.floor_char_boundary(place % (text.len() + 1));
    assert_eq!(document.withheld_actions(at..at), [""; 0], "at {at} in\n{text}");

    for Action { id, title, fixes, .. } in document.actions(at..at) {
        let resolved = document.resolve_action(at..at, &id);
        let edits = resolved.unwrap_or_else(|why| panic!("`{title}` is offered but fails: {why}\nin\n{text}")).edits;

        let allowed_errors = if fixes.is_some() { usize::MAX } else { errors(&document).len() };
        keeps_validity_and_comments(&title, text, allowed_errors, &edits);
        if let Some(fixed) = fixes {
            removes_its_diagnostic(&title, text, &fixed, &edits);
        }
    }
}

pub fn passes_add_no_error_and_keep_comments(text: &str) {
    let document = Document::new(text);

    for &pass in ide::passes() {
        let rewritten = document.rewritten(&[pass]);
        for failure in &rewritten.failures {
            let is_fault = matches!(failure, PassFailure::Withheld(_)) && !has_marker_after_code(text);
            assert!(!is_fault, "`{}` fails: {failure}\nin\n{text}", pass.name);
        }
        keeps_validity_and_comments(pass.name, text, errors(&document).len(), &rewritten.edits);
    }
}

pub fn answers_lie_in_the_text(text: &str, place: usize) {
    let (document, at) = (Document::new(text), text.floor_char_boundary(place % (text.len() + 1)));
    let mut ranges = document.selections(at);
    ranges.extend(document.diagnostics().into_iter().map(|found| found.range));
    ranges.extend(document.hover(at).map(|hover| hover.range));
    ranges.extend(document.definition(at).into_iter().chain(document.renamable(at)));
    ranges.extend(document.references(at).into_iter().map(|mention| mention.range));
    ranges.extend(document.rename(at, "renamed").into_iter().flatten().map(|edit| edit.range));
    ranges.extend(document.completions(at).map(|completions| completions.range));
    ranges.extend(document.highlights(0..text.len()).into_iter().map(|(range, _)| range));
    ranges.extend(document.links().into_iter().map(|link| link.range));
    ranges.extend(document.symbols("").into_iter().flat_map(|item| [item.range, item.name_range]));
    ranges.extend(document.callers(at).into_iter().chain(document.callees(at)).flat_map(|calls| calls.ranges));
    for range in ranges {
        assert!(text.get(range.clone()).is_some(), "{range:?}, asked at {at}, in\n{text}");
    }
    let signature = document.signature(at);
    assert!(signature.iter().all(|shown| shown.parameters.iter().all(|part| shown.label.get(part.clone()).is_some())));
    assert!(document.foldables().iter().all(|foldable| !foldable.lines.is_empty()));
}
