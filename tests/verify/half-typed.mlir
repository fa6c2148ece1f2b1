// A half-typed op gives one error, and the ops after it are read as ever.
func.func @operands(%flag: i1, %a: i32) -> i32 {
  %b = arith.select %flag, %a, // error: syntax
  %c = arith.addi %a, %b : i32
  return %c : i32
}

// -----

func.func @unclosed(%flag: i1) {
  scf.if %flag { // error: syntax
    cf.assert %flag, "holds"
  return
}
func.func @after(%a: i32) -> i64 {
  return %a : i32 // error: signature
}

// -----

// The error is on the `{` that was just typed, though nothing is indented under it yet.
func.func @just_opened(%flag: i1) {
  scf.if %flag { // error: syntax
  cf.assert %flag, "holds"
  return
}
