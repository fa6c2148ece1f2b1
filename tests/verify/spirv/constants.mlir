spirv.func @wrapped() -> i32 "None" {
  %two = spirv.Constant 2 : i32
  %sum = spirv.SpecConstantOperation wraps "spirv.IAdd"(%two, %two) : (i32, i32) -> i32
  %next = spirv.SpecConstantOperation wraps "spirv.ISub"(%sum, %two) {inner} : (i32, i32) -> i32 {outer} loc("here")
  spirv.ReturnValue %next : i32
}

// -----

spirv.func @cooperative() -> !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc> "None" {
  %half = spirv.Constant dense<0.5> : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
  spirv.ReturnValue %half : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
}

// -----

spirv.func @faults() "None" {
  %two = spirv.Constant 2 : i32
  %half = spirv.Constant dense<0.5> : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
  %0 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%two, %tow) : (i32, i32) -> i32 // error: undefined-value
  %1 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%two, %half) : (i32, i32) -> i32 // error: type-mismatch
  %2 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%two) : (i32) -> i32 // error: arity
  %3 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%two, %two) : (i32, i32) -> () // error: arity
  %4 = spirv.SpecConstantOperation wraps spirv.IAdd %two, %two : i32 // error: syntax
  %5 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%two, %two) : (i32, i32) -> i32
  %6 = spirv.FNegate %5 : f32 // error: type-mismatch
  spirv.Return
}

// -----

spirv.func @no_wrapped_op() "None" {
  %two = spirv.Constant 2 : i32
  %0 = "spirv.SpecConstantOperation"() ({ // error: region
    spirv.mlir.yield %two : i32
  }) : () -> i32
  spirv.Return
}
