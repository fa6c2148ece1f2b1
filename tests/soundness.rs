//! Wrong results that a fixture cannot show: unstated assumptions, edits that MLIR cannot read, stale verdicts.

use ide::Document;

const TIMES_ZERO: &str = r#"func.func @f(%x: tensor<2xf32>) -> tensor<2xi1> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %product = tosa.mul %x, %zero, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  %is_zero = tosa.equal %product, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %is_zero : tensor<2xi1>
}
"#;

const EVERY_THIRD: &str = r#"func.func @f(%values: tensor<2xi32>, %init: tensor<?xi32>) -> index {
  %spread = linalg.generic
      {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 3)>], iterator_types = ["parallel"]}
      ins(%values : tensor<2xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%value: i32, %old: i32):
    linalg.yield %value : i32
  } -> tensor<?xi32>
  %c0 = arith.constant 0 : index
  %size = tensor.dim %spread, %c0 : tensor<?xi32>
  return %size : index
}
"#;

fn hover(text: &str, needle: &str) -> String {
    Document::new(text).hover(text.find(needle).unwrap() + 1).unwrap().markdown
}

/// The text after the first action at `needle` whose title is wanted.
fn after_action(text: &str, needle: &str, is_wanted: impl Fn(&str) -> bool) -> String {
    let document = Document::new(text);
    let offset = text.find(needle).unwrap();

    let actions = document.actions(offset..offset);
    let action = actions.iter().find(|action| is_wanted(&action.title)).unwrap_or_else(|| panic!("{actions:#?}"));
    ide::apply_edits(text, &document.resolve_action(offset..offset, &action.id).unwrap().edits)
}

fn notes(text: &str, pass: &str) -> String {
    format!("{:?}", Document::new(text).rewritten(&[ide::find_pass(pass).unwrap()]).remarks)
}

#[test]
fn a_float_times_zero_names_its_assumption() {
    let assumption = "assuming that the other operand is finite";

    assert!(hover(TIMES_ZERO, "%product").contains(assumption));
    assert!(notes(TIMES_ZERO, "fold").contains(assumption));

    let folded = after_action(TIMES_ZERO, "%product", |title| title.contains(assumption));
    assert!(!folded.contains("tosa.mul"), "{folded}");
}

#[test]
fn no_other_value_rests_on_an_assumption() {
    assert!(!hover(TIMES_ZERO, "%is_zero").contains("**Value:**"));
    assert!(hover(EVERY_THIRD, "%spread").contains("dim(%init, 0)"));
}

#[test]
fn a_dim_through_a_compound_index_names_its_assumption() {
    assert!(notes(EVERY_THIRD, "resolve-shaped-type-result-dims").contains("assuming that"));

    let certain = after_action(EVERY_THIRD, "%size", |title| title == "Resolve dim");
    assert!(certain.contains("tensor.dim %init"), "{certain}");

    let assumed = after_action(EVERY_THIRD, "%size", |title| title.starts_with("Resolve dim, assuming that"));
    assert!(assumed.contains("arith.constant 6"), "{assumed}");
}

#[test]
fn a_folded_shape_is_cast_to_a_dynamic_type() {
    let text = "func.func @f(%t: tensor<3xi8>) -> tensor<?xindex> {
  %shape = shape.shape_of %t : tensor<3xi8> -> tensor<?xindex>
  return %shape : tensor<?xindex>
}
";
    let folded = after_action(text, "%shape", |title| title.starts_with("Fold %shape"));

    assert!(folded.contains("shape.const_shape [3] : tensor<1xindex>"), "{folded}");
    assert!(folded.contains("tensor<1xindex> to tensor<?xindex>"), "{folded}");
}

#[test]
fn a_switch_turns_generic_when_its_default_gets_a_result_number() {
    let folded = after_action(include_str!("passes/general/readable-output.mlir"), "%second", |title| {
        title.starts_with("Fold %")
    });

    assert!(folded.contains(r#""cf.switch"(%flag, %pair#1, %flag)"#), "{folded}");
}

#[test]
fn an_edit_to_one_distinct_attribute_judges_the_others_again() {
    let filler = "\"other.op\"() : () -> ()\n".repeat(3);
    let text = format!(
        "\"other.op\"() {{id = distinct[0]<5>}} : () -> ()\n{filler}\"other.op\"() {{id = distinct[0]<5>}} : () -> ()\n"
    );
    let digit = text.find('5').unwrap();
    let mut document = Document::new(&text);

    document.edit(digit..digit + 1, "6");
    assert_eq!(document.diagnostics().len(), 1);

    document.edit(text.find("distinct").unwrap()..digit + 2, "6");
    assert_eq!(document.diagnostics(), []);
}
