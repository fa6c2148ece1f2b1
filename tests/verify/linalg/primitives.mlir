func.func @valid(%t: tensor<2x3xf32>, %column: tensor<2xf32>) {
  %sums = linalg.map { arith.addf {fastmath = #arith.fastmath<nnan>} } ins(%t, %t : tensor<2x3xf32>, tensor<2x3xf32>) outs(%t : tensor<2x3xf32>)
  %squares = linalg.reduce ins(%t : tensor<2x3xf32>) outs(%column : tensor<2xf32>) dimensions = [1]
    (%element: f32, %total: f32) {
      %square = arith.mulf %element, %element : f32
      %next = arith.addf %total, %square : f32
      linalg.yield %next : f32
    }
  %wide = linalg.broadcast ins(%column : tensor<2xf32>) outs(%t : tensor<2x3xf32>) dimensions = [1]
  return
}

// -----

// upstream differs: it crashes
func.func @reduction_of_nothing() {
  "linalg.reduce"() ({ // error: arity
  ^bb0:
    linalg.yield
  }) {dimensions = array<i64>} : () -> ()
  return
}

// -----

func.func @reduced_dimension_outside(%t: tensor<2x3xf32>, %column: tensor<2xf32>) {
  %0 = linalg.reduce { arith.addf } ins(%t : tensor<2x3xf32>) outs(%column : tensor<2xf32>) dimensions = [2] // error: shape-mismatch
  return
}

// -----

// upstream differs: it crashes
func.func @dimension_twice(%x: tensor<f32>, %t: tensor<2x3xf32>) {
  %0 = linalg.broadcast ins(%x : tensor<f32>) outs(%t : tensor<2x3xf32>) dimensions = [0, 0] // error: shape-mismatch
  return
}

// -----

func.func @dimension_outside(%row: tensor<3xf32>, %t: tensor<2x3xf32>) {
  %0 = linalg.broadcast ins(%row : tensor<3xf32>) outs(%t : tensor<2x3xf32>) dimensions = [2] // error: shape-mismatch
  return
}

// -----

func.func @short_permutation(%t: tensor<2x2xf32>) {
  %0 = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) permutation = [0] // error: shape-mismatch
  return
}

// -----

func.func @map_of_two_shapes(%t: tensor<?xf32>, %init: tensor<4xf32>) {
  %0 = linalg.map { arith.negf } ins(%t : tensor<?xf32>) outs(%init : tensor<4xf32>) // error: shape-mismatch
  return
}

// -----

func.func @fill_with_a_tensor(%x: tensor<f32>, %t: tensor<4xf32>) {
  %0 = linalg.fill ins(%x : tensor<f32>) outs(%t : tensor<4xf32>) -> tensor<4xf32> // error: type-constraint
  return
}

// -----

func.func @result_of_another_type(%x: f32, %t: tensor<4xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<?xf32> // error: type-mismatch
  return
}
