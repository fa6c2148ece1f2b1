//! What hover says of ranges and of named sizes.

use crate::{MODEL, hover};

const BRANCH: &str = "func.func @f(%x: i8, %flag: i1) {
  %c3 = arith.constant 3 : i32
  %c9 = arith.constant 9 : i32
  %signed = arith.extsi %x : i8 to i32
  %is_large = arith.cmpi sgt, %signed, %c9 : i32
  %pair:2 = scf.if %is_large -> (i32, i32) {
    %inner = arith.remui %signed , %c3 : i32
    scf.yield %inner, %c9 : i32, i32
  } else {
    scf.yield %c3, %c9 : i32, i32
  }
  %c200 = arith.constant 200 : i8
  %capped = arith.minui %x, %c200 : i8
  return
}
";

#[test]
fn a_range_is_shown_where_it_says_something() {
    assert!(hover(BRANCH, "%signed").ends_with("**Range:** `[-128, 127]`"));
    assert!(hover(BRANCH, "%capped").ends_with("**Range:** `[0, 200]` if unsigned"));
    assert!(hover(BRANCH, "%pair").contains("**Range of `%pair#0`:** `[0, 3]`"));

    for silent in ["%x", "%c3", "%is_large"] {
        assert!(!hover(BRANCH, silent).contains("Range"), "{silent}");
    }
}

#[test]
fn a_use_has_the_range_that_its_conditions_leave() {
    assert!(hover(BRANCH, "%signed ,").ends_with("`[10, 127]` here, and `[-128, 127]` where it is defined"));
}

#[test]
fn a_long_chain_is_followed_only_near_its_end() {
    let chain: String =
        (0..5_000).map(|step| format!("  %v{} = arith.muli %v{step}, %v{step} : i32\n", step + 1)).collect();
    let text = format!(
        "func.func @f(%v0: i32) {{\n  %c7 = arith.constant 7 : i32\n{chain}  %low = arith.andi %v5000, %c7 : i32\n  return\n}}\n"
    );
    assert!(hover(&text, "%low").contains("`[0, 7]`"));
}

#[test]
fn arguments_and_shapes_are_shown_in_the_names_of_the_file() {
    assert!(hover(MODEL, "%scale:").contains("**Dims:** `b`"));
    assert!(hover(MODEL, "%matrix").contains("**As sizes:** `[b * s, 4]`"));
}
