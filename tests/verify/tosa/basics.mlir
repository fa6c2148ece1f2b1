func.func @all(%x: tensor<1x4x4x3xf32>, %bias: tensor<1x1x1x3xf32>, %flag: tensor<i1>) -> tensor<3x4xf32> {
  %sum = tosa.add %x, %bias : (tensor<1x4x4x3xf32>, tensor<1x1x1x3xf32>) -> tensor<1x4x4x3xf32>
  %pooled = tosa.max_pool2d %sum {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, nan_mode = IGNORE} : (tensor<1x4x4x3xf32>) -> tensor<1x2x2x3xf32>
  %shape = tosa.const_shape {values = dense<[4, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %rows = tosa.reshape %pooled, %shape : (tensor<1x2x2x3xf32>, !tosa.shape<2>) -> tensor<4x3xf32>
  %columns = tosa.transpose %rows {perms = array<i32: 1, 0>} : (tensor<4x3xf32>) -> tensor<3x4xf32>
  %chosen = tosa.cond_if %flag : tensor<i1> -> tensor<3x4xf32> {
    tosa.yield %columns : tensor<3x4xf32>
  } else {
    %positive = tosa.abs %columns : (tensor<3x4xf32>) -> tensor<3x4xf32>
    tosa.yield %positive : tensor<3x4xf32>
  }
  return %chosen : tensor<3x4xf32>
}

// -----

func.func @wrong(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  %x = tosa.add %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x4xf32> // error: shape-mismatch
  %y = tosa.reduce_sum %a {axis = 2 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32> // error: invalid-attribute
  %z = tosa.transpose %a {perms = array<i32: 1, 1>} : (tensor<2x3xf32>) -> tensor<3x3xf32> // error: invalid-attribute
  %w = tosa.concat %a, %b {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x8xf32> // error: shape-mismatch
  return
}
