//! What hover and hints take from the evaluator: reasons, derivations, the budget, and what an edit outdates.

use ide::{Document, Hint, HintKind};

const CALLS: &str = r#"func.func private @inner(%x: i32) -> i32 {
  %factor = arith.constant 2 : i32
  %product = arith.muli %x, %factor : i32
  return %product : i32
}
func.func private @outer(%x: i32) -> i32 {
  %result = func.call @inner(%x) : (i32) -> i32
  return %result : i32
}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %start = arith.constant 5 : i32
  %gain = arith.constant 10 : i32
  %sum = scf.for %i = %c0 to %c3 step %c1 iter_args(%total = %start) -> i32 {
    %next = arith.addi %total, %gain : i32
    scf.yield %next : i32
  }
  %called = func.call @outer(%sum) : (i32) -> i32
  %last = arith.addi %called, %start : i32
  return %last : i32
}
"#;

const OBSTACLES: &str = r#"func.func private @reads(%x: i32) -> i32 {
  %read = "other.read"(%x) : (i32) -> i32
  return %read : i32
}
func.func @main(%given: i32, %cell: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %many = arith.constant 1000000 : index
  %zero = arith.constant 0 : i32
  %first = arith.subi %zero, %given : i32
  %of_argument = arith.muli %first, %first : i32
  %called = func.call @reads(%zero) : (i32) -> i32
  %of_call = arith.muli %called, %called : i32
  %quotient = arith.divsi %zero, %zero : i32
  %local = memref.alloca() : memref<i32>
  %loaded = memref.load %local[] : memref<i32>
  %long = scf.for %i = %c0 to %many step %c1 iter_args(%total = %c0) -> index {
    %next = arith.addi %total, %i : index
    scf.yield %next : index
  }
  %asserted = scf.execute_region -> i32 {
    %false = arith.constant false
    %witness = shape.cstr_require %false, "see [this](https://a.example)"
    %inside = shape.assuming %witness -> i32 {
      shape.assuming_yield %zero : i32
    }
    scf.yield %inside : i32
  }
  return
}
"#;

fn hover(document: &Document, needle: &str) -> String {
    document.hover(document.text().find(needle).unwrap() + 1).unwrap().markdown
}

fn hints(document: &Document) -> Vec<Hint> {
    document.hints(0..document.len_bytes(), &[HintKind::Value])
}

fn texts(hints: &[Hint]) -> Vec<&str> {
    hints.iter().map(|hint| hint.text.as_str()).collect()
}

#[test]
fn hover_derives_a_known_value() {
    let derivation = "**Derivation:**
- `%sum = scf.for(0, 3, 1, 5) ⇒ 35`
- `%called = @outer(%sum) ⇒ 70`
- `%last = arith.addi(%called, 5) ⇒ 75`";

    let shown = hover(&Document::new(CALLS), "%last");
    assert!(shown.ends_with(derivation), "{shown}");
}

#[test]
fn hover_names_what_stops_a_value() {
    let document = Document::new(OBSTACLES);

    for (value, reason) in [
        ("%of_argument", "it depends on the argument `%given` of `@main`"),
        ("%called", "`other.read` on line 2 is unknown to the evaluator"),
        ("%of_call", "it depends on `%called`, and `other.read` on line 2 is unknown to the evaluator"),
        ("%quotient", "`arith.divsi` on line 14 divides by zero, which is undefined behaviour"),
        ("%loaded", "it depends on the buffer `%local`"),
        ("%long", "goes past the limit of 50000 steps"),
        ("%next", "it depends on `%total`, which `scf.for` on line 17 gives to its region"),
        ("%asserted", r"fails: see \[this\](https://a.example)"),
    ] {
        let shown = hover(&document, value);
        assert!(
            shown.contains("**No known constant:** ") && shown.lines().any(|line| line.ends_with(reason)),
            "{shown}"
        );
    }
}

#[test]
fn an_edit_anywhere_on_the_way_changes_a_value() {
    // A small file is parsed again as a whole.
    let padding = "// padding\n".repeat(7_000);
    let mut document = Document::new(&format!("{CALLS}{padding}"));
    assert_eq!(texts(&hints(&document)), ["⇒ 35", "⇒ 70", "⇒ 75"]);

    for (old, new, last) in [
        ("constant 2 :", "constant 3 :", Some("⇒ 110")),
        ("constant 10 :", "constant 20 :", Some("⇒ 200")),
        ("addi %total", "subi %total", Some("⇒ -160")),
        ("func.func private @inner", "func.func private @renamed", Some("⇒ -55")),
        ("@renamed", "@inner", Some("⇒ -160")),
        ("%factor =", "%misspelt =", Some("⇒ -55")),
        ("%misspelt =", "%factor =", Some("⇒ -160")),
        ("%gain =", "%misspelt =", None),
        ("%misspelt =", "%gain =", Some("⇒ -160")),
    ] {
        let start = document.text().find(old).unwrap();
        document.edit(start..start + old.len(), new);

        let shown = hints(&document);
        assert_eq!(texts(&shown).last().copied(), last, "after `{new}`");
        assert_eq!(shown, hints(&Document::new(&document.text())), "after `{new}`");
    }
}

#[test]
fn a_waiting_edit_interrupts_the_evaluator_and_a_later_request_resumes() {
    let document = Document::new(&CALLS.replace("constant 3 : index", "constant 1000 : index"));

    assert_eq!(document.hints_while(0..document.len_bytes(), &[HintKind::Value], &|| false), []);
    assert_eq!(texts(&hints(&document)), ["⇒ 10005", "⇒ 20010", "⇒ 20015"]);
}

#[test]
fn one_request_has_one_budget() {
    let loops: String = (0..20).map(|index| format!("%r{index} = func.call @main() : () -> i32\n")).collect();
    let callee = CALLS.replace("constant 3 : index", "constant 10000 : index");
    let document = Document::new(&format!("{callee}func.func @many() {{\n{loops}return\n}}\n"));

    let first = hints(&document).len();
    assert!(first < 20, "{first}");
    assert!(hints(&document).len() > first);
}

#[test]
fn a_waiting_edit_also_ends_a_chain_of_folds() {
    let ty = "tensor<4xi32>";
    let sums: String = (1..4).map(|index| format!("%v{index} = arith.addi %v{}, %v0 : {ty}\n", index - 1)).collect();
    let document = Document::new(&format!("%v0 = arith.constant dense<[1, 2, 3, 4]> : {ty}\n{sums}"));

    let interrupted = document.hints_while(0..document.len_bytes(), &[HintKind::Value], &|| false);
    assert_eq!(texts(&interrupted), ["⇒ [2, 4, 6, 8]"]);
    assert_eq!(hints(&document).len(), 3);
}
