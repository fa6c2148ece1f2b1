// A half-typed op gives one error, and the ops after it are read as ever.
func.func @operands(%flag: i1, %a: i32) -> i32 {
  %b = arith.select %flag, %a, // error: syntax
  %c = arith.addi %a, %b : i32
  return %c : i32
}

// -----

// upstream differs: it notices the missing brace only at the next op that is out of place.
func.func @unclosed(%flag: i1) {
  scf.if %flag { // error: syntax
    cf.assert %flag, "holds"
  return
}
func.func @after(%a: i32) -> i64 {
  return %a : i32 // error: signature
}

// -----

// upstream differs: it notices the missing brace only at the next op that is out of place.
// The error is on the `{` that was just typed, though nothing is indented under it yet.
func.func @just_opened(%flag: i1) {
  scf.if %flag { // error: syntax
  cf.assert %flag, "holds"
  return
}

// -----

// A `}` under a continued line closes its region, even while another brace is missing.
func.func @continued(%flag: i1, %row: memref<4xf32>, %sum: memref<f32>) {
  linalg.reduce ins(%row : memref<4xf32>) outs(%sum : memref<f32>) dimensions = [0]
    (%next: f32, %so_far: f32) {
      %added = arith.addf %next, %so_far : f32
      linalg.yield %added : f32
    }
  scf.if %flag { // error: syntax
  return
}
