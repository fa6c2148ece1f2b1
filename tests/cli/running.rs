//! `mlir-analyzer run`.

use crate::{INVALID, run};

const EXAMPLE: &str = include_str!("../../examples/evaluate.mlir");

const USE_AFTER_FREE: &str = "func.func private @read(%cell: memref<i32>) -> i32 {
  %value = memref.load %cell[] : memref<i32>
  return %value : i32
}
func.func @main() -> i32 {
  %cell = memref.alloc() : memref<i32>
  vector.print str \"so far\\n\"
  memref.dealloc %cell : memref<i32>
  %value = func.call @read(%cell) : (memref<i32>) -> i32
  return %value : i32
}
";

fn identity(ty: &str) -> String {
    format!("func.func @main(%x: {ty}) -> {ty} {{\n  return %x : {ty}\n}}\n")
}

#[test]
fn each_result_is_printed_as_an_attribute() {
    assert_eq!(run("run -", EXAMPLE).output, "42 : i32\n");
    assert_eq!(run("run - --entry @mean --arg [3,5,10]", EXAMPLE.replace('\n', "\r\n")).output, "6 : i32\n");

    let swap = "func.func @swap(%a: i1, %b: f32) -> (f32, i1) {\n  return %b, %a : f32, i1\n}\n";
    let ran = run("run - --entry swap --arg true --arg -1.5", format!("// -----\nmodule {{\n{swap}}}"));
    assert_eq!((ran.status, ran.output.as_str()), (0, "-1.500000e+00 : f32\ntrue\n"));
}

#[test]
fn arguments_take_their_types_from_the_function() {
    for (ty, argument, result) in [
        ("i8", "-3", "-3 : i8"),
        ("index", "7:index", "7 : index"),
        ("f64", "2", "2.000000e+00 : f64"),
        ("f32", "-inf", "0xFF800000 : f32"),
        ("complex<f32>", "(1,-2)", "[1.000000e+00 : f32, -2.000000e+00 : f32]"),
        ("vector<2xi32>", "5", "dense<5> : vector<2xi32>"),
        ("tensor<2xf32>", "dense<[1,nan]>", "dense<[1.000000e+00, 0x7FC00000]> : tensor<2xf32>"),
        ("tensor<?x3xi32>", "[[1,2,3],[4,5,6]]", "dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>"),
        ("tensor<*xi1>", "dense<true>:tensor<9xi1>", "dense<true> : tensor<9xi1>"),
        ("memref<?xi32>", "[1,2]", "dense<[1, 2]> : tensor<2xi32>"),
    ] {
        let ran = run(&format!("run - --arg {argument}"), identity(ty));
        assert_eq!(ran.output.trim_end(), result, "{}", ran.errors);
    }
}

#[test]
fn a_wrong_request_is_named() {
    for (arguments, text, cause) in [
        ("run - --entry @other", EXAMPLE.to_owned(), "there is no function `@other`"),
        ("run -", identity("i8"), "`@main(%x: i8)` takes 1 argument, but has 0"),
        ("run - --arg 300", identity("i8"), "`300` is no value for `%x: i8`"),
        ("run - --arg 1:i16", identity("i8"), "it has the type `i16`"),
        ("run - --arg unit", identity("i8"), "it is no number"),
        ("run - --arg [1,2,3]", identity("tensor<2xi8>"), "is no value for"),
        ("run - --arg [[1],[2,3]]", identity("tensor<?x?xi8>"), "is no value for"),
        ("run - --arg 1", identity("tensor<?xi8>"), "as in `[1, 1]`"),
        ("run - --arg 1", identity("!llvm.ptr"), "no value of this type can be written"),
    ] {
        let ran = run(arguments, text);
        assert!(ran.status == 2 && ran.errors.contains(cause), "{arguments}: {}", ran.errors);
    }

    let ran = run("run - --entry @f", INVALID);
    assert!(ran.status == 1 && ran.errors.contains("error["), "{}", ran.errors);
}

#[test]
fn a_stop_shows_the_op_and_what_led_there() {
    let ran = run("run -", USE_AFTER_FREE);
    assert_eq!((ran.status, ran.output.as_str()), (1, "so far\n"));

    for part in ["`memref.load` uses a buffer after it is freed", "<stdin>:2:12", "freed here", "called from here"] {
        assert!(ran.errors.contains(part), "{}", ran.errors);
    }
}

#[test]
fn an_endless_program_meets_a_limit() {
    let looping = "func.func @main() {\n  cf.br ^again\n^again:\n  cf.br ^again\n}\n";
    assert!(run("run - --max-steps 1000", looping).errors.contains("`cf.br` goes past the limit of 1000 steps"));

    let recurring = "func.func @main() {\n  func.call @main() : () -> ()\n  return\n}\n";
    assert!(run("run -", recurring).errors.contains("`func.call` goes past the limit of 2000 nested calls"));
}
