func.func @folds(%x: i32) -> (i32, i32) {
  %two = arith.constant 2 : i32 // about two
  %¦four = arith.addi %two, %two : i32 // Fold %four to 4
  %zero = arith.constant 0 : i32
  %¦same = arith.addi %x, %zero : i32 // Fold %same to %x
  %¦spare = arith.muli %x, %x : i32 // Remove unused %spare
  ¦return %four, %same : i32, i32 // Canonicalize @folds
}
// -----
func.func @twice(%x: f32) -> f32 {
	%a = math.exp %x : f32
	%¦b = math.exp %x : f32 // Merge common subexpressions (CSE) in @twice
	%¦sum = arith.addf %a, %b : f32
	return %sum : f32
}
// -----
func.func @dims(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty(%n) : tensor<?xf32>
  %¦size = tensor.dim %empty, %c0 : tensor<?xf32> // Resolve dim
  return %size : index
}
// -----
func.func private @helper()
func.func @slips(%count: i32) {
  %a = arith.addi %count, %¦cuont : i32 // Change to %count
  %b = arith.¦adi %count, %count : i32 // Change to arith.addi
  %c = arith.addi %¦count, %count : i64
  func.call @¦helpr() : () -> () // Change to @helper
  cf.br ^¦exti // Change to ^exit
^exit:
  return
}
// -----
func.func @unfinished() -> i32 {
  other.effect() : () -> ()
  %c = ¦arith.constant 1 : i32 // Add return
}
// -----
func.func @returns(%x: f32) -> i32 {
  ¦return %x : f32
}
// -----
func.func @members(%flag: i1, %a: f32) -> f32 {
  %¦r:2 = scf.if %flag -> (f32, f32) { // Canonicalize @members
    scf.yield %a, %a : f32, f32
  } else {
    %made = "other.make"() : () -> f32
    scf.yield %made, %made : f32, f32
  }
  return %r#1 : f32
}

// -----

func.func private @same(%m: memref<f32>) -> memref<f32> {
  return %m : memref<f32>
}

// @same returns its argument, so only %own can be freed until the whole file is placed.
func.func @leaks(%out: memref<f32>) {
  ¦%own = memref.alloc() : memref<f32> // Place deallocations in @leaks
  memref.copy %out, %own : memref<f32> to memref<f32>
  %passed = memref.alloc() : memref<f32>
  %back = call @same(%passed) : (memref<f32>) -> memref<f32>
  memref.copy %back, %out : memref<f32> to memref<f32>
  return
}
// -----
func.func @hands_back(%given: memref<f32>) -> memref<f32> {
  return %given : memref<f32>
}
func.func @makes() -> memref<f32> {
  %new = memref.alloc() : memref<f32>
  return %new : memref<f32>
}
func.func @borrows(%lent: memref<f32>) {
  %¦same = call @hands_back(%lent) : (memref<f32>) -> memref<f32>
  %¦made = call @makes() : () -> memref<f32> // Place deallocations in @borrows
  return
}
// -----
func.func @moves_out(%x: f32) -> f32 {
  %true = arith.constant true
  %¦r = scf.if %true -> f32 { // Canonicalize @moves_out
    // Above the square.
    %square = arith.mulf %x, %x : f32 // the square
    %two = arith.constant 2.0 : f32 // the factor
    %twice = arith.mulf %square, %two : f32 // twice that
    scf.yield %twice : f32 // the result
  } else {
    scf.yield %x : f32
  }
  return %r : f32
}
// -----
func.func @printed_around(%n: index, %x: f32, %out: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %¦unused = scf.for %i = %c0 to %n step %c1 iter_args(%same = %x) -> f32 { // Canonicalize @printed_around
    %square = arith.mulf %same, %same : f32 // the square
    memref.store %square, %out[%i] : memref<?xf32> // stored
    scf.yield %same : f32
  }
  return
}
// -----
func.func @after_a_brace(%out: memref<i32>, %x: i32) {memref.store %x, %out[] : memref<i32>
  %one = arith.constant 1 : i32
  %¦two = arith.addi %one, %one : i32 // Canonicalize @after_a_brace
  memref.store %two, %out[] : memref<i32>
  return
}
// -----
func.func @wrapped_operands() -> i32 {
  %two = spirv.Constant 2 : i32
  %¦again = spirv.Constant 2 : i32 // Canonicalize @wrapped_operands
  %sum = spirv.SpecConstantOperation wraps "spirv.IAdd"(%two, // stays here
      %again) : (i32, i32) -> i32 loc("sum")
  return %sum : i32
}
// -----
func.func @scalar_of_tosa() -> i32 {
  %value = arith.constant 1000 : i32
  %half = arith.constant 1073741824 : i32
  %shift = arith.constant 31 : i8
  %¦scaled = tosa.apply_scale %value, %half, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32 // Fold %scaled to 500
  return %scaled : i32
}
// -----
tosa.variable @total = dense<10> : tensor<i32>
func.func @reads_a_variable() -> tensor<i32> {
  %¦dead = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32> // Remove unused %dead
  %total = tosa.variable_read @total : tensor<i32>
  return %total : tensor<i32>
}
// -----
func.func private @poll() -> i1
func.func private @step(i32) -> i32
func.func @gains_a_result(%start: i32, %fallback: i32) -> i32 {
  %¦result = scf.while (%x = %start) : (i32) -> i32 { // Move the `scf.if` on the condition into the body
    %more = func.call @poll() : () -> i1
    %value = scf.if %more -> i32 {
      %next = func.call @step(%x) : (i32) -> i32
      scf.yield %next : i32
    } else {
      scf.yield %fallback : i32
    }
    scf.condition(%more) %value : i32
  } do {
  ^body(%y: i32):
    scf.yield %y : i32
  }
  return %result : i32
}
// -----
func.func @checks_after_the_return(%x: tensor<2xf32>) -> tensor<2xf32> {
  %¦sum = stablehlo.add %x, %x : tensor<2xf32> // Bufferize HLO in @checks_after_the_return
  return %sum : tensor<2xf32>
  // CHECK: add
}
