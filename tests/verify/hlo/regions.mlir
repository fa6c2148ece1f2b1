func.func @valid(%x: tensor<2x4xf32>, %zero: tensor<f32>, %flag: tensor<i1>, %i: tensor<i32>) {
  %pooled = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {window_dimensions = array<i64: 1, 2>, window_strides = array<i64: 1, 2>} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x2xf32>
  %spread = "stablehlo.select_and_scatter"(%x, %pooled, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %flag : tensor<i1>
  }, {
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {window_dimensions = array<i64: 1, 2>, window_strides = array<i64: 1, 2>}
      : (tensor<2x4xf32>, tensor<2x2xf32>, tensor<f32>) -> tensor<2x4xf32>
  %mapped = "stablehlo.map"(%x, %x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {dimensions = array<i64: 0, 1>} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %sorted = "stablehlo.sort"(%x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %flag : tensor<i1>
  }) {dimension = -2 : i64} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %chosen = "stablehlo.case"(%i) ({
    stablehlo.return %x : tensor<2x4xf32>
  }) : (tensor<i32>) -> tensor<2x4xf32>
  %scanned:2 = "chlo.scan"(%x, %zero) ({
  ^bb0(%column: tensor<2xf32>, %carried: tensor<f32>):
    stablehlo.return %column, %carried : tensor<2xf32>, tensor<f32>
  }) {dimension = 1 : i64, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}
      : (tensor<2x4xf32>, tensor<f32>) -> (tensor<2x4xf32>, tensor<f32>)
  return
}

// -----

func.func @reductions(%x: tensor<2x4xf32>, %zero: tensor<f32>, %row: tensor<3xf32>, %flag: tensor<i1>) {
  "stablehlo.reduce"() ({ // error: arity
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {dimensions = array<i64: 1>} : () -> ()
  %0 = "stablehlo.reduce"(%x, %zero) ({ // error: region
  ^bb0(%a: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {dimensions = array<i64: 1>} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %1:2 = "stablehlo.reduce"(%x, %zero) ({ // error: arity
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {dimensions = array<i64: 1>} : (tensor<2x4xf32>, tensor<f32>) -> (tensor<2xf32>, tensor<2xf32>)
  %2 = "stablehlo.reduce"(%x, %zero) ({ // error: region
  ^bb0(%a: tensor<f32>, %b: tensor<i32>):
    stablehlo.return %a : tensor<f32>
  }) {dimensions = array<i64: 1>} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %3 = "stablehlo.reduce"(%x, %zero) ({ // error: type-mismatch
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    stablehlo.return %a : tensor<i32>
  }) {dimensions = array<i64: 1>} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xi32>
  %4 = "stablehlo.reduce"(%x, %row) ({ // error: shape-mismatch
  ^bb0(%a: tensor<3xf32>, %b: tensor<3xf32>):
    stablehlo.return %a : tensor<3xf32>
  }) {dimensions = array<i64: 1>} : (tensor<2x4xf32>, tensor<3xf32>) -> tensor<2xf32>
  %5 = "stablehlo.reduce_window"(%x, %zero) ({ // error: invalid-attribute
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {window_dimensions = array<i64: 1, 0>} : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %6 = "stablehlo.select_and_scatter"(%x, %x, %zero) ({ // error: shape-mismatch
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %flag : tensor<i1>
  }, {
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {window_dimensions = array<i64: 1, 2>, window_strides = array<i64: 1, 2>}
      : (tensor<2x4xf32>, tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  return
}

func.func @others(%x: tensor<2x4xf32>, %zero: tensor<f32>, %flag: tensor<i1>, %i: tensor<i32>) {
  %0 = "stablehlo.map"(%x, %x) ({ // error: invalid-attribute
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {dimensions = array<i64: 1>} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = "stablehlo.sort"(%x) ({ // error: shape-mismatch
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %flag : tensor<i1>
  }) {dimension = 2 : i64} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  "stablehlo.case"(%i) : (tensor<i32>) -> () // error: region
  %2:2 = "chlo.scan"(%x, %zero) ({ // error: shape-mismatch
  ^bb0(%column: tensor<2xf32>, %carried: tensor<f32>):
    stablehlo.return %column, %carried : tensor<2xf32>, tensor<f32>
  }) {dimension = 1 : i64, scan_dim_size = 5 : i64, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}
      : (tensor<2x4xf32>, tensor<f32>) -> (tensor<2x4xf32>, tensor<f32>)
  return
}
