func.func @valid(%x: tensor<2x3xf32>, %zero: tensor<f32>, %i: tensor<i32>, %pair: tensor<2xi64>) {
  %0 = stablehlo.broadcast %x, sizes = [4] : (tensor<2x3xf32>) -> tensor<4x2x3xf32>
  %1 = stablehlo.dynamic_iota %pair, dim = 1 : (tensor<2xi64>) -> tensor<?x?xi32>
  %2 = stablehlo.dynamic_slice %x, %i, %i, sizes = [1, 3] : (tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<1x3xf32>
  %3 = stablehlo.dynamic_update_slice %x, %2, %i, %i : (tensor<2x3xf32>, tensor<1x3xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3xf32>
  %4 = stablehlo.dynamic_pad %x, %zero, %pair, %pair, %pair : (tensor<2x3xf32>, tensor<f32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xf32>
  %5:2 = "mhlo.topk"(%x) {k = 2 : i64} : (tensor<2x3xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>)
  return
}

// -----

func.func @invalid(%x: tensor<2x3xf32>, %zero: tensor<f32>, %i: tensor<i32>, %single: tensor<1xi64>, %wide: tensor<1x4xf32>) {
  %0 = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<6xf64> // error: type-mismatch
  %1 = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<?xf32> // error: type-constraint
  %2 = stablehlo.broadcast %x, sizes = [-4] : (tensor<2x3xf32>) -> tensor<4x2x3xf32> // error: invalid-attribute
  %3 = stablehlo.reverse %x, dims = [2] : tensor<2x3xf32> // error: shape-mismatch
  %4 = stablehlo.iota dim = 1 : tensor<4xi32> // error: shape-mismatch
  %5 = "stablehlo.concatenate"() {dimension = 0 : i64} : () -> tensor<4xf32> // error: arity
  %6 = stablehlo.concatenate %x, %wide, dim = 0 : (tensor<2x3xf32>, tensor<1x4xf32>) -> tensor<3x3xf32> // error: shape-mismatch
  %7 = stablehlo.slice %x [2:1, 0:3] : (tensor<2x3xf32>) -> tensor<0x3xf32> // error: shape-mismatch
  %8 = stablehlo.real_dynamic_slice %x, %single, %single, %single : (tensor<2x3xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x?xf32> // error: shape-mismatch
  %9 = stablehlo.dynamic_slice %x, %i, sizes = [1, 3] : (tensor<2x3xf32>, tensor<i32>) -> tensor<1x3xf32> // error: shape-mismatch
  %10 = stablehlo.dynamic_update_slice %x, %wide, %i, %i : (tensor<2x3xf32>, tensor<1x4xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3xf32> // error: shape-mismatch
  %11 = stablehlo.pad %x, %zero, low = [-2, 0], high = [-1, 0], interior = [0, 0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<0x3xf32> // error: shape-mismatch
  %12 = stablehlo.get_dimension_size %x, dim = 2 : (tensor<2x3xf32>) -> tensor<i32> // error: shape-mismatch
  %13 = stablehlo.set_dimension_size %x, %i, dim = 1 : (tensor<2x3xf32>, tensor<i32>) -> tensor<5x?xf32> // error: shape-mismatch
  %14:2 = chlo.top_k(%x, k = 4) : tensor<2x3xf32> -> (tensor<2x4xf32>, tensor<2x4xi32>) // error: shape-mismatch
  return
}

func.func @hidden(%x: tensor<2x3xf32>, %wide: tensor<1x4xf32>) {
  %open = stablehlo.negate %x : (tensor<2x3xf32>) -> tensor<?x?xf32>
  %0 = stablehlo.reshape %open : (tensor<?x?xf32>) -> tensor<5xf32> // warning: hidden-mismatch
  %1 = stablehlo.concatenate %open, %wide, dim = 0 : (tensor<?x?xf32>, tensor<1x4xf32>) -> tensor<?x4xf32> // warning: hidden-mismatch
  return
}
