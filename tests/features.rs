//! Asks an editor feature at each `¦` of the fixture with its name. `UPDATE_EXPECT=1` rewrites the `.out` files.

use ide::{Document, Encoding, HintKind, Item, TextEdit, TextRange};
use std::path::Path;

struct Asked<'a> {
    document: &'a Document,
    text: &'a str,
    at: usize,
}

impl Asked<'_> {
    /// The text of the range, and its line.
    fn quote(&self, range: &TextRange) -> String {
        let line = self.document.position(range.start, Encoding::Utf8).line + 1;
        format!("{}@{line}", self.text[range.clone()].lines().next().unwrap_or_default())
    }

    fn diff(&self, edits: &[TextEdit]) -> String {
        let edited = ide::apply_edits(self.text, edits);
        let diff = similar::TextDiff::from_lines(self.text, &edited);
        let changes = diff.iter_all_changes().filter(|change| change.tag() != similar::ChangeTag::Equal);
        changes.map(|change| format!("{}{change}", change.tag())).collect()
    }

    /// What the comment on the cursor's line says.
    fn argument(&self) -> &str {
        self.text[self.at..].lines().next().and_then(|line| line.split_once("// ")).map_or("", |(_, comment)| comment)
    }

    fn outline(&self, items: &[Item], indent: &str) -> String {
        let row = |item: &Item| {
            let children = self.outline(&item.children, &format!("{indent}  "));
            format!(
                "{indent}{:?} {} [{}] {}\n{children}",
                item.kind,
                item.name,
                item.detail,
                self.quote(&item.name_range)
            )
        };
        items.iter().map(row).collect()
    }
}

fn lines(rows: impl IntoIterator<Item = String>) -> String {
    rows.into_iter().map(|row| row + "\n").collect()
}

fn check(feature: &str, answer: impl Fn(&Asked) -> String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/features/{feature}.mlir"));
    let marked = std::fs::read_to_string(&path).unwrap();
    let text = marked.replace('¦', "");
    let document = Document::new(&text);
    let section = |(count, (mark, _)): (usize, (usize, &str))| {
        let line = marked[marked[..mark].rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap();
        let asked = Asked { document: &document, text: &text, at: mark - count * '¦'.len_utf8() };
        format!(">>> {}\n{}\n", line.trim(), answer(&asked).trim_end())
    };
    let report: String = marked.match_indices('¦').enumerate().map(section).collect();
    assert!(!report.is_empty());
    expect_test::expect_file![path.with_extension("out")].assert_eq(&report);
}

#[test]
fn hover() {
    check("hover", |asked| asked.document.hover(asked.at).map(|hover| hover.markdown).unwrap_or_default());
}

#[test]
fn references() {
    check("references", |asked| {
        let definition = asked.document.definition(asked.at).map(|range| format!("defined as {}", asked.quote(&range)));
        let mentions: Vec<_> =
            asked.document.references(asked.at).iter().map(|found| asked.quote(&found.range)).collect();
        lines(definition.into_iter().chain([mentions.join(" ")]))
    });
}

#[test]
fn rename() {
    check("rename", |asked| {
        asked.document.rename(asked.at, asked.argument()).map_or_else(|why| why, |edits| asked.diff(&edits))
    });
}

#[test]
fn completion() {
    check("completion", |asked| {
        let Some(found) = asked.document.completions(asked.at) else { return String::new() };
        let fitting = found.items.into_iter().filter(|item| item.label.contains(asked.argument())).take(4);
        let rows = fitting.map(|item| {
            let inserted = item.snippet.or(item.text).unwrap_or_default();
            format!("{} [{}] {inserted}", item.label, item.detail).trim_end().into()
        });
        lines([format!("replaces {}", asked.quote(&found.range))].into_iter().chain(rows))
    });
}

#[test]
fn fixes() {
    check("fixes", |asked| {
        let start = asked.text[..asked.at].rfind("// -----").unwrap_or(0);
        let problems = |text: &str| {
            let chunk = text[start..].split("\n// -----").next().unwrap();
            let shown =
                Document::new(chunk).diagnostics().into_iter().filter(|found| found.severity != ir::Severity::Hint);
            lines(shown.map(|found| format!("  {}", found.message)))
        };

        let offered = asked.document.actions(asked.at..asked.at).into_iter().filter(|action| action.fixes.is_some());
        let outcomes = offered.map(|action| {
            let edits = action.edits.unwrap();
            format!("{}\n{}{}", action.title, asked.diff(&edits), problems(&ide::apply_edits(asked.text, &edits)))
        });
        problems(asked.text) + &outcomes.collect::<String>()
    });
}

#[test]
fn signature() {
    check("signature", |asked| {
        let shown = asked.document.signature(asked.at);
        lines(
            shown.map(|shown| format!("{}\nat {}", shown.label, &shown.label[shown.parameters[shown.active].clone()])),
        )
    });
}

#[test]
fn actions() {
    check("actions", |asked| {
        let offered = asked.document.actions(asked.at..asked.at);
        let Some(chosen) = offered.iter().find(|action| action.title == asked.argument()) else {
            return lines(
                offered
                    .into_iter()
                    .filter(|action| action.edits.is_some())
                    .map(|action| format!("only {}", action.title)),
            );
        };
        asked.diff(&asked.document.resolve_action(asked.at..asked.at, &chosen.id).unwrap().edits)
    });
}

#[test]
fn an_action_sees_the_callers_that_edits_add_and_remove() {
    let callee = "func.func @f(%t: tensor<f32>) {\n  %n = stablehlo.negate %t : tensor<f32>\n  return\n}\n";
    let (caller, call) = ("func.func @g(%t: tensor<f32>) {\n", "  call @f(%t) : (tensor<f32>) -> ()\n");
    let mut document = Document::new(&format!("{callee}{caller}  return\n}}\n"));
    let signature = |document: &Document| {
        let edits = document.resolve_action(0..0, "pass/hlo-legalize-to-lhlo").unwrap().edits;
        ide::apply_edits(&document.text(), &edits).lines().next().unwrap().to_owned()
    };
    let at = callee.len() + caller.len();
    assert_eq!(signature(&document), "func.func @f(%t: memref<f32>) {");
    document.edit(at..at, call);
    assert_eq!(signature(&document), "func.func @f(%t: tensor<f32>) {");
    document.edit(at..at + call.len(), "");
    assert_eq!(signature(&document), "func.func @f(%t: memref<f32>) {");
}

#[test]
fn hints() {
    check("hints", |asked| {
        let hints = asked.document.hints(0..asked.text.len(), &[HintKind::Value, HintKind::Dims]);
        lines(hints.iter().map(|hint| {
            format!("{} {}", asked.quote(&(asked.text[..hint.offset].rfind('%').unwrap()..hint.offset)), hint.text)
        }))
    });
}

#[test]
fn structure() {
    check("structure", |asked| {
        let document = asked.document;
        let calls = |calls: Vec<ide::Calls>| {
            lines(calls.iter().map(|calls| format!("{} ×{}", calls.item.name, calls.ranges.len())))
        };
        match asked.argument() {
            "outline" => asked.outline(&document.outline(), ""),
            "callers" => calls(document.callers(asked.at)),
            "callees" => calls(document.callees(asked.at)),
            "selections" => lines(document.selections(asked.at).iter().map(|range| asked.quote(range))),
            "folding" => {
                lines(document.foldables().iter().map(|foldable| format!("{:?} {:?}", foldable.kind, foldable.lines)))
            }
            "links" => {
                lines(document.links().iter().map(|link| format!("{} {}:{}", link.path, link.line, link.column)))
            }
            query => asked.outline(&document.symbols(query), ""),
        }
    });
}

#[test]
fn highlight() {
    check("highlight", |asked| {
        let line = asked.at..asked.at + asked.text[asked.at..].find('\n').unwrap();
        lines(
            asked
                .document
                .highlights(line)
                .iter()
                .map(|(range, kind)| format!("{kind:?} {}", &asked.text[range.clone()])),
        )
    });
}

#[test]
fn format() {
    check("format", |asked| ide::apply_edits(asked.text, &asked.document.format()));
}
