// Each quick fix at the cursor is listed with its edit, and with the errors that are left after it.
func.func @integers(%a: i32) -> i32 {
  %r = arith.a¦dd %a, %a : i32
  return %r : i32
}
// -----
func.func @floats(%a: f32) -> f32 {
  %r = ar¦th.addf %a, %a : f32
  return %r : f32
}
// -----
func.func @values(%val1: i32, %val2: f32) -> i32 {
  return %va¦l : i32
}
// -----
func.func private @sum1(f32)
func.func private @sum2(i32)
func.func @calls(%a: i32) {
  call @su¦m(%a) : (i32) -> ()
  return
}
// -----
func.func @misstated(%d: i32) -> i32 {
  return %¦d : i64
}
// -----
func.func @misstated_twice(%d: i32) -> i64 {
  return %¦d : i64
}
// -----
func.func @no_type_mends_it(%d: i32, %flag: i1) -> i64 {
  %r = scf.execute_region -> i64 {
    scf.yield %¦d : i64
  }
  return %r : i64
}
// -----
func.func @elements(%x: f32) -> tensor<4xf32> {
  %t = tensor.gen¦erate {
  ^bb0(%i: index):
    %y = arith.negf %x : f32
  } : tensor<4xf32>
  return %t : tensor<4xf32>
}

// -----

func.func @misspelt_twice(%value: i32) -> i32 {
  %sum = arith.addi %¦valeu, %valeu : i32
  return %sum : i32
}

// -----

func.func @result_is_no_operand(%a: i32, %b: i64) -> i32 {
  %dot = spirv.SDot %a, %¦b : i32 -> i32
  return %dot : i32
}
