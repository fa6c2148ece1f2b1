//! `stats` and `graph`. Each figure here has been worked out from the ops' definitions.

use super::run;
use expect_test::expect;
use serde_json::{Value, json};

/// Of the first function.
fn statistics(text: &str) -> Value {
    assert_eq!(run("check -", text).status, 0, "{}", run("check -", text).output);
    serde_json::from_str(run("stats --format json -", text).output.lines().next().unwrap()).unwrap()
}

fn operations(arguments: &str, body: &str) -> Value {
    statistics(&format!("func.func @f({arguments}) {{\n{body}\nreturn\n}}"))["floatingPointOperations"].take()
}

#[test]
fn each_kind_of_op_has_its_operations() {
    let matrices = "%a: tensor<2x3xf32>, %b: tensor<3x5xf32>, %c: tensor<2x5xf32>, %zero: tensor<f32>";
    let images = "%x: tensor<1x8x8x3xf32>, %w: tensor<4x3x3x3xf32>, %bias: tensor<4xf32>, %zp: tensor<1xf32>";
    let scalars = "%x: f32, %n: index, %c: i1";

    for (arguments, body, expected) in [
        (matrices, "%0 = stablehlo.tanh %a : tensor<2x3xf32>", json!(6)),
        (matrices, "%0 = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>", json!(0)),
        (
            matrices,
            "%0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] \
             : (tensor<2x3xf32>, tensor<3x5xf32>) -> tensor<2x5xf32>",
            json!(2 * 2 * 3 * 5),
        ),
        (
            matrices,
            "%0 = stablehlo.reduce(%a init: %zero) applies stablehlo.add across dimensions = [1] \
             : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>",
            json!(6),
        ),
        (
            matrices,
            "%0 = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x5xf32>) outs(%c : tensor<2x5xf32>) \
             -> tensor<2x5xf32>",
            json!(2 * 2 * 3 * 5),
        ),
        (
            images,
            "%0 = tosa.conv2d %x, %w, %bias, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, \
             pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x3xf32>, tensor<4x3x3x3xf32>, \
             tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x6x6x4xf32>",
            json!(2 * 6 * 6 * 4 * 27),
        ),
        (
            images,
            "%0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[o, 0, 1, i]->[b, 0, 1, f], window = {} \
             {batch_group_count = 1 : i64, feature_group_count = 1 : i64} \
             : (tensor<1x8x8x3xf32>, tensor<4x3x3x3xf32>) -> tensor<1x6x6x4xf32>",
            json!(2 * 6 * 6 * 4 * 27),
        ),
        (scalars, "%0 = arith.addi %n, %n : index", json!(0)),
        (scalars, "affine.for %i = 0 to 10 step 4 { %0 = math.fma %x, %x, %x : f32 }", json!(3 * 2)),
        (scalars, "affine.parallel (%i, %j) = (0, 0) to (3, 5) { %0 = math.exp %x : f32 }", json!(15)),
        (scalars, "scf.forall (%i, %j) in (%n, 4) { %0 = math.exp %x : f32 }", json!("4 * %n")),
        (
            scalars,
            "%zero = arith.constant 0 : index\n%one = arith.constant 1 : index\n\
             scf.for %i = %zero to %n step %one { %0 = math.exp %x : f32 }",
            json!("%n"),
        ),
        (scalars, "scf.if %c { %0 = math.exp %x : f32 } else { %0 = math.fma %x, %x, %x : f32 }", json!(2)),
    ] {
        assert_eq!(operations(arguments, body), expected, "{body}");
    }
}

#[test]
fn a_call_counts_in_the_callers_dims() {
    let text = "
func.func @main(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %weights = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %splat = arith.constant dense<1.0> : tensor<2xf32>
  %0 = call @twice(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
func.func @twice(%y: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %1 = math.exp %y : tensor<?x4xf32>
  %2 = math.exp %1 : tensor<?x4xf32>
  return %2 : tensor<?x4xf32>
}";
    expect![[r#"
        <stdin>: @main, line 2
          Floating-point operations: 8 * dim(%x, 0)
          Parameters: 8 bytes in 1 constant
          Arguments: 16 * dim(%x, 0) bytes
          Peak live: 48 * dim(%x, 0) bytes at line 10
            16 * dim(%x, 0) bytes in %x: tensor<?x4xf32>, line 2
            16 * dim(%x, 0) bytes in %1: tensor<?x4xf32>, line 9
            16 * dim(%x, 0) bytes in %2: tensor<?x4xf32>, line 10
          Largest tensors:
            16 * dim(%x, 0) bytes in %x: tensor<?x4xf32>, line 2
            16 * dim(%x, 0) bytes in %0: tensor<?x4xf32>, line 5
            16 * dim(%x, 0) bytes in %1: tensor<?x4xf32>, line 9
            16 * dim(%x, 0) bytes in %2: tensor<?x4xf32>, line 10
            8 bytes in %weights: tensor<2xf32>, line 3
          Ops: 4
                 2 arith.constant
                 1 func.call
                 1 func.return"#]]
    .assert_eq(run("stats -", text).output.split("\n\n").next().unwrap());
}

#[test]
fn a_buffer_lives_through_its_views_and_until_it_is_freed() {
    let function = |first_free: &str, last_free: &str| {
        let found = statistics(&format!(
            "memref.global constant @table : memref<3xi8> = dense<[1, 2, 3]>
func.func @f(%out: memref<10xi8>) {{
  %table = memref.get_global @table : memref<3xi8>
  %a = memref.alloc() : memref<100xi8>
  %view = memref.cast %a : memref<100xi8> to memref<?xi8>
  {first_free}
  %b = memref.alloc() : memref<1000xi8>
  {last_free}
  return
}}"
        ));
        assert_eq!(found["parameterBytes"], 3);
        found["peakLiveBytes"].clone()
    };

    let free = "memref.dealloc %view : memref<?xi8>";
    assert_eq!([function(free, ""), function("", free)], [1010, 1110]);
}

#[test]
fn what_is_not_counted_is_said() {
    let text = "func.func @f(%x: tensor<4xf32>, %y: f32, %c: i1) {
  %0 = \"other.solve\"(%x) : (tensor<4xf32>) -> tensor<?xf32>
  %1 = math.exp %0 : tensor<?xf32>
  scf.while : () -> () {
    %2 = math.exp %y : f32
    scf.condition(%c)
  } do {
    scf.yield
  }
  call @f(%x, %y, %c) : (tensor<4xf32>, f32, i1) -> ()
  return
}";
    expect![[r#"
        [
          "the operations of 1 × other.solve, for which there is no rule",
          "the operations of 1 × math.exp, whose dims are not known",
          "the repetitions of 1 × scf.while, whose body is counted once",
          "1 call of a function that is recursive or has no body here",
          "the bytes from 2 ops, whose dims or types are not known"
        ]"#]]
    .assert_eq(&serde_json::to_string_pretty(&statistics(text)["notCounted"]).unwrap());
}

const BUFFERS: &str = "func.func @\"a\\\"b\"(%x: memref<4xf32>, %n: index) -> f32 {
  %scratch = memref.alloc() : memref<4xf32>
  linalg.exp ins(%x : memref<4xf32>) outs(%scratch : memref<4xf32>)
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %i = 0 to 4 iter_args(%partial = %zero) -> f32 {
    %element = affine.load %scratch[%i] : memref<4xf32>
    %next = arith.addf %partial, %element : f32
    affine.yield %next : f32
  }
  return %sum : f32
}";

#[test]
fn data_flows_through_loops_and_buffers() {
    expect![[r#"
        digraph "@\"a\\22b\"" {
          node [shape=box];
          n0 [label="%x", shape=ellipse];
          n1 [label="%n", shape=ellipse];
          n2 [label="memref.alloc\n%scratch"];
          n3 [label="linalg.exp"];
          n4 [label="arith.constant\n%zero", shape=note];
          n5 [label="affine.for\n%sum"];
          n6 [label="affine.load\n%element"];
          n7 [label="arith.addf\n%next"];
          n8 [label="affine.yield"];
          n9 [label="func.return", shape=ellipse];
          n0 -> n3 [label="4xf32"];
          n2 -> n3 [label="4xf32"];
          n4 -> n5 [label="f32"];
          n3 -> n6 [label="4xf32"];
          n5 -> n6 [label="index"];
          n5 -> n7 [label="f32"];
          n6 -> n7 [label="f32"];
          n7 -> n8 [label="f32"];
          n8 -> n9 [label="f32"];
        }
    "#]]
    .assert_eq(&run("graph -", BUFFERS).output);

    let dependencies = run("graph - --value %element", BUFFERS).output;
    assert!(dependencies.contains("linalg.exp") && !dependencies.contains("addf"), "{dependencies}");

    for arguments in ["--value %none", "--function @none", "--line 99"] {
        assert_eq!(run(&format!("graph - {arguments}"), format!("{BUFFERS}\n\n")).status, 2, "{arguments}");
    }
}

#[test]
fn a_long_function_is_cut_down_to_a_neighbourhood() {
    let ops: String = (0..1000).map(|index| format!("%{} = math.exp %{index} : f32\n", index + 1)).collect();
    let dot = run("graph - --line 501", format!("func.func @f(%0: f32) {{\n{ops}return\n}}")).output;

    assert_eq!((dot.matches("math.exp").count(), dot.matches("dashed").count()), (120, 2));
    assert!(dot.contains("%450\"") && dot.contains("%550\""));
}

#[test]
fn figures_use_the_names_that_an_export_gives_its_dims() {
    let found = statistics(include_str!("../models/scaled.mlir"));

    assert_eq!(found["argumentBytes"], "4 * b + 16 * b * s");
}
