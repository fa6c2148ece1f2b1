//! The action that gives an argument static sizes.

use crate::MODEL;
use ide::{Document, apply_edits};

fn specialized(text: &str, argument: &str, sizes: &str) -> Result<String, String> {
    let edits = Document::new(text).specialize(text.find(argument).unwrap(), sizes);
    edits.map(|edits| apply_edits(text, &edits)).map_err(|failure| failure.to_string())
}

#[test]
fn it_is_offered_on_the_dynamic_arguments_of_a_function_that_nothing_calls() {
    let document = Document::new(MODEL);
    let prompt = |needle: &str| document.specialization(MODEL.rfind(needle).unwrap()).map(|offer| offer.prompt);

    assert_eq!(
        prompt("?x4xf32>, %scale: tensor<?xf32>) -> tensor<?x4xf32> {\n  %b").unwrap(),
        "Sizes for the 2 dynamic dims of %x: b × s × 4"
    );
    assert_eq!(prompt("%x: tensor"), None);
    assert_eq!(prompt("@main"), None);
    assert_eq!(prompt("%scales ="), None);
}

#[test]
fn one_argument_settles_the_whole_model() {
    let text = specialized(MODEL, "%x", "2, 3").unwrap();

    assert!(text.contains("@main(%x: tensor<2x3x4xf32>, %scale: tensor<2xf32>) -> tensor<6x4xf32> {"), "{text}");
    assert!(text.contains("%flat = stablehlo.reshape %product"), "{text}");
    assert!(text.contains("// One row for each token."), "{text}");
    assert!(!text.contains('?') && !text.contains("shape_assertion") && !text.contains("jax."), "{text}");
    assert_eq!(specialized(MODEL, "%x", "2x3x4").unwrap(), text);
}

#[test]
fn a_dim_may_stay_dynamic_until_later() {
    let partly = specialized(MODEL, "%scale", "2").unwrap();
    assert!(partly.contains("%x: tensor<2x?x4xf32>, %scale: tensor<2xf32>"), "{partly}");
    assert!(
        partly.contains("jax.global_constant = \"s\"") && !partly.contains("jax.global_constant = \"b\""),
        "{partly}"
    );

    assert!(!specialized(&partly, "%x", "3").unwrap().contains('?'));
}

#[test]
fn wrong_sizes_are_refused_with_the_reason() {
    for (sizes, reason) in [
        ("2", "give 2 sizes"),
        ("2, many", "`many` is no size"),
        ("0, 3", "`0` is no size"),
        ("2, 99999999999", "is no size"),
        ("2, 3, 5", "dim 2 is 4 already"),
        ("?, ?", "at least one"),
    ] {
        assert!(specialized(MODEL, "%x", sizes).unwrap_err().contains(reason), "{sizes}");
    }

    let at_most =
        MODEL.replace("compare EQ, %scales, %b", "compare LE, %s, %b").replace("(%same, %scales,", "(%same, %s,");
    assert_eq!(
        specialized(&at_most, "%x", "2, 3").unwrap_err(),
        "a shape assertion fails: Found 3 scales for 2 sequences."
    );
}
