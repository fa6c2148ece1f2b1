//! The editor's features in a test's comments. `¦` marks the cursor.

use expect_test::expect;
use ide::{Document, Encoding, Highlight};
use proptest::prelude::{ProptestConfig, proptest};
use proptest::test_runner::RngSeed;

const RUN: &str = "// RUN: a-opt %s | FileCheck %s\n";

fn at_cursor(marked: &str) -> (Document, usize) {
    (Document::new(&marked.replace('¦', "")), marked.find('¦').unwrap())
}

fn line_of(document: &Document, offset: usize) -> u32 {
    document.position(offset, Encoding::Utf8).line + 1
}

fn lints(text: &str) -> String {
    let document = Document::new(text);
    let row = |found: &ide::Diagnostic| {
        let line = line_of(&document, found.range.start);
        format!("{line} {} `{}`: {}\n", found.code.name(), &text[found.range.clone()], found.message)
    };
    document.diagnostics().iter().map(row).collect()
}

fn defining_line(marked: &str) -> Option<u32> {
    let (document, cursor) = at_cursor(marked);
    Some(line_of(&document, document.definition(cursor)?.start))
}

fn renamed(marked: &str, name: &str) -> String {
    let (document, cursor) = at_cursor(marked);
    document.rename(cursor, name).map_or_else(|why| why, |edits| ide::apply_edits(&document.text(), &edits))
}

fn offered(marked: &str) -> Vec<String> {
    let (document, cursor) = at_cursor(marked);
    let items = document.completions(cursor).map_or(Vec::new(), |found| found.items);
    items.into_iter().map(|item| item.text.unwrap_or(item.label)).collect()
}

const WEAK: &str = r"// RUN: a-opt %s | FileCheck %s --check-prefixes=CHECK,ONE --enable-var-scope
// RUN: a-opt %s | FileCheck %s
// CHECK-SAME: first
// CHECK: [[SUM:.*]] [[#WIDTH:]]
// ONE: [[ONLY:.*]]
// CHECK: [[SUMM]] [[ONLY]] [[WIDTH]]
// CHECK-LABEL: @f
// ONE: [[SUM]]
// CHECK-NXT: a
// CHECK_NEXT: a
// CHEKC: %a
// CHECK-SAME-COUNT-2: a
// CHECK-NEXT %a
// CHECK : a b
// TWO-LABEL: a
// TWO-NEXT: a
// CHECK: {{(a}}
// CHECK: dense<[[1, 2]]>
// CHECK-NOT: {{\d}}
// CHECK-LABEL: [[$F:.*]]
// CHECK:
// expected-error @+1 {{a}}
";

#[test]
fn what_weakens_a_test_is_pointed_out() {
    expect![[r#"
        3 bad-pattern `CHECK-SAME:`: no match comes before this one to follow
        6 undefined-capture `SUMM`: no check above defines `SUMM`; did you mean `SUM`?
        6 undefined-capture `ONLY`: `ONLY` is defined on line 5, which the `RUN` line on line 2 does not read
        6 undefined-capture `WIDTH`: `WIDTH` is defined on line 4, but only one of the two is numeric, with `#`
        8 undefined-capture `SUM`: `SUM` is defined on line 4, but with `--enable-var-scope` a label ends it; `$SUM` would last
        9 misspelt-directive `CHECK-NXT`: FileCheck passes over `CHECK-NXT:`; did you mean `CHECK-NEXT:`?
        10 misspelt-directive `CHECK_NEXT`: FileCheck passes over `CHECK_NEXT:`; did you mean `CHECK-NEXT:`?
        11 misspelt-directive `CHEKC`: FileCheck passes over `CHEKC:`; did you mean `CHECK:`?
        12 misspelt-directive `CHECK-SAME-COUNT-2`: FileCheck passes over `CHECK-SAME-COUNT-2:`, since a directive has only one suffix
        13 missing-colon `CHECK-NEXT`: FileCheck passes over this line, since no colon follows `CHECK-NEXT`
        14 missing-colon `CHECK :`: FileCheck passes over this line, since no colon follows `CHECK`
        15 unused-prefix `TWO`: no `RUN` line gives FileCheck the prefix `TWO`, so its lines check nothing
        17 bad-pattern `{{(a}}`: the regex is invalid: no `)` closes a `(`
        18 bad-pattern `[[1, 2]]`: `1, 2` is no name of a capture; write `{{\[\[}}` for two brackets, or use the `{LITERAL}` modifier
        19 bad-pattern `\d`: FileCheck reads `\d` as the letter `d`; use a set such as `[0-9]`
        20 bad-pattern `[[$F:.*]]`: a label can neither define nor use a capture
        21 bad-pattern `CHECK:`: the pattern is empty
        22 unverified-expectation `expected-error`: no `RUN` line has `-verify-diagnostics`, so this is not checked
    "#]].assert_eq(&lints(WEAK));
}

#[test]
fn a_test_reads_the_same_however_it_was_saved() {
    for saved in [
        WEAK.replace('\n', "\r\n"),
        WEAK.replace('\n', "\r"),
        format!("\u{feff}{WEAK}"),
        WEAK.replace("// ", "//\t"),
        WEAK.trim_end().into(),
    ] {
        assert_eq!(lints(&saved), lints(WEAK));
    }
}

#[test]
fn what_filecheck_takes_and_prose_are_left_alone() {
    let sound = r#"// DEFINE: %{check} = FileCheck %s -DFILE=%s -D#%x,BASE=10 --check-prefix
// RUN: a-opt %s -verify-diagnostics | %{check} \
// RUN:   CHECK
// CHECK that this is prose. NOTE: so is this.
// Check: the same goes here
// IMPORTANT: and here
// COM: CHECK: [[GONE]]
// TODO-CHECK-NEXT: later
// CHECK-NOT: [[LATER]]
// CHECK: [[LATER:.*]] [[LATER]] [[FILE]]:[[@LINE+1]] [[[LATER]]] [[#%x,NEXT:add(BASE, 0x1f)]] [[#]]
// CHECK-LABEL: @f
// CHECK-COUNT-2: [[LATER]] [[#NEXT + @LINE]] {{[]a]+}}
// CHECK{LITERAL}: [[1, 2]] {{
// CHECK-EMPTY:
// expected-error @+1 {{a}}
"#;
    assert_eq!(lints(sound), "");
}

#[test]
fn nothing_is_said_where_the_commands_are_hidden() {
    assert_eq!(lints("// RUN: %compile %s | %filecheck\n// ONE-NEXT: [[A]]\n// expected-error {{a}}\n"), "");
    assert_eq!(lints("// CHECK-NXT: [[A]]\n"), "");
}

#[test]
fn a_slip_has_its_fix() {
    for (slip, mended) in
        [("CHECK-NXT: a", "CHECK-NEXT: a"), ("CHECK-DAG ; a", "CHECK-DAG: a"), ("CHECK: [[SMU]]", "CHECK: [[SUM]]")]
    {
        let text = |line: &str| format!("{RUN}// CHECK: [[SUM:.*]]\n// {line}");
        let (document, cursor) = at_cursor(&text(&format!("{slip}¦")));

        let edits = document.actions(cursor..cursor).remove(0).edits.unwrap();
        assert_eq!(ide::apply_edits(&document.text(), &edits), text(mended));
    }
}

#[test]
fn a_use_leads_to_the_definition_that_its_run_reads() {
    let runs = "// RUN: FileCheck %s --check-prefix A -DX=1\n// RUN: FileCheck %s --check-prefix B\n";

    assert_eq!(defining_line(&format!("{runs}// A: [[X:a]]\n// B: [[X:b]]\n// A: [[¦X]]")), Some(3));
    assert_eq!(defining_line(&format!("{runs}// B: [[X:b]]\n// A: [[¦X]]")), Some(1));
    assert_eq!(defining_line(&format!("{runs}// A: [[#N:]]\n// A: [[#N:¦N+1]]")), Some(3));
    assert_eq!(defining_line(&format!("{runs}// ¦B-NEXT: b")), Some(2));
    assert_eq!(defining_line("// CHECK-LABEL: func @¦f(\nfunc.func private @f()"), Some(2));
}

#[test]
fn a_capture_is_renamed_with_all_that_must_keep_its_name() {
    let runs = "// RUN: FileCheck %s --check-prefixes=ALL,A\n// RUN: FileCheck %s --check-prefixes=ALL,B\n";
    let text = format!("{runs}// A: [[¦X:a]]\n// B: [[X:b]] [[Y:b]]\n// ALL: [[X]] [[Y]]\n// ALL: [[X:c]] [[X]]\n");

    assert_eq!(
        renamed(&text, "Z"),
        format!("{runs}// A: [[Z:a]]\n// B: [[Z:b]] [[Y:b]]\n// ALL: [[Z]] [[Y]]\n// ALL: [[X:c]] [[X]]\n")
    );
    assert_eq!(renamed(&text, "Y"), "`Y` is already in use here");
    assert!(renamed(&text, "1a").contains("no valid name"));
}

#[test]
fn a_prefix_is_renamed_in_its_commands_too() {
    let text = format!("{RUN}// RUN: FileCheck %s --check-prefixes=A,CHECK\n// ¦CHECK-DAG: a\n// A: b\n");

    let commands = "// RUN: a-opt %s | FileCheck --check-prefix=ALL %s\n// RUN: FileCheck %s --check-prefixes=A,ALL\n";
    assert_eq!(renamed(&text, "ALL"), format!("{commands}// ALL-DAG: a\n// A: b\n"));
    assert_eq!(renamed(&text, "A"), "`A` is already in use here");
    assert_eq!(renamed(&text, "RUN"), "`RUN` is already in use here");
}

#[test]
fn a_function_is_renamed_in_its_checks() {
    let text = r#"// RUN: a-opt %s -split-input-file -verify-diagnostics | FileCheck %s
// Tests @add.
// CHECK-LABEL: func @ad
// CHECK-LABEL: add
// CHECK: call @add(%[[X:.*]]) @add_all [[@LINE]] sym_name = "add"
// expected-remark @+1 {{in @add}}
func.func private @¦add()
func.func private @add_all()
// -----
// CHECK-LABEL: func @add
func.func private @add()
"#;
    expect![[r#"
        // RUN: a-opt %s -split-input-file -verify-diagnostics | FileCheck %s
        // Tests @add.
        // CHECK-LABEL: func @sum
        // CHECK-LABEL: sum
        // CHECK: call @sum(%[[X:.*]]) @add_all [[@LINE]] sym_name = "sum"
        // expected-remark @+1 {{in @sum}}
        func.func private @sum()
        func.func private @add_all()
        // -----
        // CHECK-LABEL: func @add
        func.func private @add()
    "#]]
    .assert_eq(&renamed(text, "sum"));
}

#[test]
fn captures_and_directives_complete_but_prose_does_not() {
    let head = "// RUN: FileCheck %s --enable-var-scope\n// CHECK: [[OLD:a]] [[$MAP:b]]\n// CHECK-LABEL: f\n// CHECK: [[X:c]] [[#N:]]\n";

    assert_eq!(offered(&format!("{head}// CHECK: [[¦")), ["X]]", "$MAP]]"]);
    assert_eq!(offered(&format!("{head}// CHECK: [[¦]]")), ["X", "$MAP"]);
    assert_eq!(offered(&format!("{head}// CHECK: [[#1+¦]]")), ["N"]);
    assert_eq!(offered(&format!("{head}// CHE¦"))[..2], ["CHECK: ", "CHECK-NEXT: "]);
    assert_eq!(offered(&format!("{head}// expected-¦"))[0], "expected-error");
    assert!(offered(&format!("{head}// Ch¦")).is_empty() && offered(&format!("{head}// CHECK: C¦")).is_empty());
}

#[test]
fn hover_shows_a_definition_and_the_commands_of_a_directive() {
    let hover = |marked: String| {
        let (document, cursor) = at_cursor(&marked);
        document.hover(cursor).unwrap().markdown
    };

    expect![[r#"
        ````mlir
        // CHECK: %[[X:.*]] = ```
        ````

        Capture `X`, from line 2"#]]
    .assert_eq(&hover(format!("{RUN}// CHECK: %[[X:.*]] = ```\n// CHECK: %[[¦X]]")));
    expect![[r#"
        `CHECK-DAG:` Matches in any order with the neighbouring checks of this kind.

        It checks the output of:
        ```mlir
        a-opt %s | FileCheck %s
        ```"#]]
    .assert_eq(&hover(format!("{RUN}// CHECK-¦DAG: a")));
}

#[test]
fn captures_and_regexes_are_highlighted() {
    let text = "// RUN: FileCheck %s --check-prefix=low\n// low: [[X:a+]] {{b}} [[X]]";
    let highlights = Document::new(text).highlights(text.len()..text.len());

    let marked = highlights.into_iter().filter(|(_, kind)| *kind != Highlight::Comment);
    let shown = Vec::from_iter(marked.map(|(range, kind)| format!("{kind:?} {}", &text[range])));
    assert_eq!(shown, ["Directive low:", "Value X", "String a+", "String b", "Value X"]);
}

#[test]
fn each_chunk_with_ir_has_its_lenses() {
    let text = "// RUN: a-opt -split-input-file\n// -----\n\n// Prose.\nfunc.func private @f()\n// -----\nmodule {}\n";
    let document = Document::new(text);

    let runs = document.lenses().into_iter().filter(|lens| lens.title == "Run");
    assert_eq!(Vec::from_iter(runs.map(|lens| line_of(&document, lens.offset))), [4, 7]);
    assert_eq!(document.test_cases()[0].name.as_deref(), Some("@f"));
}

const PIECES: [&str; 30] = [
    "\n// ",
    "\n// RUN: ",
    "\n// CHECK: ",
    "CHECK",
    "-LABEL:",
    "-NOT:",
    " FileCheck %s ",
    "--check-prefix=",
    "-D",
    "[[",
    "]]",
    "{{",
    "}}",
    "[",
    "X",
    ":",
    "#",
    "%",
    "$",
    "@",
    "\"",
    "'",
    "\\",
    "é",
    " ",
    "|",
    "\r\n",
    "expected-error @+1 ",
    "DEFINE: %{a} = ",
    "%{a}",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_comment_makes_a_feature_panic_or_point_outside_the_text(pieces in proptest::collection::vec(proptest::sample::select(&PIECES[..]), 0..25)) {
        let text = format!("{RUN}// CHECK: {}", pieces.concat());
        let document = Document::new(&text);

        let mut ranges = Vec::from_iter(document.diagnostics().into_iter().map(|found| found.range));
        ranges.extend(document.highlights(0..text.len()).into_iter().map(|(range, _)| range));
        for (offset, _) in text.char_indices().skip(RUN.len()) {
            ranges.extend(document.hover(offset).map(|hover| hover.range));
            ranges.extend(document.completions(offset).map(|found| found.range));
            ranges.extend(document.definition(offset));
            ranges.extend(document.rename(offset, "NEW").into_iter().flatten().map(|edit| edit.range));
        }
        assert!(ranges.into_iter().all(|range| text.get(range).is_some()));
    }
}
