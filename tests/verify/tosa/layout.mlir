func.func @reshapes(%x: tensor<2x3xf32>) {
  %two_open = tosa.const_shape {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %five = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %open = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %six = tosa.const_shape {values = dense<[6]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %negative = tosa.const_shape {values = dense<[-2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.reshape %x, %two_open : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<?x?xf32> // error: shape-mismatch
  %1 = tosa.reshape %x, %five : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<5xf32> // error: shape-mismatch
  %2 = tosa.reshape %x, %open : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<5xf32> // error: shape-mismatch
  %3 = tosa.reshape %x, %six : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xi32> // error: type-mismatch
  %4 = tosa.reshape %x, %negative : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<?xf32> // error: invalid-attribute
  return
}

func.func @others(%x: tensor<2x3xf32>, %n: tensor<2x3xi32>, %wide: tensor<2x4xf32>, %zero: tensor<1xf32>) {
  %one = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %ones = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %zeros = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %padding = tosa.const_shape {values = dense<[1, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.slice %x, %zeros, %ones : (tensor<2x3xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1xf32> // error: shape-mismatch
  %1 = tosa.slice %x, %one, %ones : (tensor<2x3xf32>, !tosa.shape<1>, !tosa.shape<2>) -> tensor<1x1xf32> // error: shape-mismatch
  %2 = tosa.tile %x, %zeros : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<?x?xf32> // error: invalid-op
  %3 = tosa.pad %x, %padding, %zero : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<2x3xf32> // error: shape-mismatch
  %4 = tosa.reverse %x {axis = 2 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32> // error: invalid-attribute
  %5 = tosa.transpose %x {perms = array<i32: 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32> // error: shape-mismatch
  %6 = tosa.concat %x, %n {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x3xi32>) -> tensor<4x3xf32> // error: type-mismatch
  %7 = tosa.concat %x, %wide {axis = 0 : i32} : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x3xf32> // error: shape-mismatch
  %nothing = "tosa.concat"() {axis = 0 : i32} : () -> tensor<2xf32> // error: arity
  return
}

func.func @indexing(%values: tensor<1x2x3xf32>, %indices: tensor<1x4xi32>, %updates: tensor<1x4x3xf32>) {
  %0 = tosa.gather %values, %indices : (tensor<1x2x3xf32>, tensor<1x4xi32>) -> tensor<1x5x3xf32> // error: shape-mismatch
  %1 = tosa.scatter %values, %indices, %updates : (tensor<1x2x3xf32>, tensor<1x4xi32>, tensor<1x4x3xf32>) -> tensor<1x2x3xf32> // error: shape-mismatch
  return
}

func.func @hidden(%x: tensor<1x2x3xf32>, %other: tensor<1x4x4xf32>, %image: tensor<1x4x4x3xf32>, %weights: tensor<1x1x1x2xf32>, %zero: tensor<1xf32>) {
  %five = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %open = tosa.abs %x : (tensor<1x2x3xf32>) -> tensor<?x?x?xf32>
  %open_image = tosa.abs %image : (tensor<1x4x4x3xf32>) -> tensor<?x?x?x?xf32>
  %0 = tosa.add %open, %other : (tensor<?x?x?xf32>, tensor<1x4x4xf32>) -> tensor<1x4x4xf32> // warning: hidden-mismatch
  %1 = tosa.matmul %open, %other, %zero, %zero : (tensor<?x?x?xf32>, tensor<1x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x4xf32> // warning: hidden-mismatch
  %2 = tosa.concat %open, %other {axis = 0 : i32} : (tensor<?x?x?xf32>, tensor<1x4x4xf32>) -> tensor<?x4x4xf32> // warning: hidden-mismatch
  %3 = tosa.reshape %open, %five : (tensor<?x?x?xf32>, !tosa.shape<1>) -> tensor<5xf32> // warning: hidden-mismatch
  %4 = tosa.conv2d %open_image, %weights, %zero, %zero, %zero {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<?x?x?x?xf32>, tensor<1x1x1x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32> // warning: hidden-mismatch
  return
}
