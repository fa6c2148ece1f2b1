tosa.variable @total = dense<10> : tensor<i32>

func.func @control_flow() {
  %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %limit = tosa.variable_read @total : tensor<i32>
  %power = tosa.while_loop (%value = %one) : (tensor<i32>) -> tensor<i32> {
    %is_small = tosa.greater %limit, %value : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %is_small : tensor<i1>
  } do {
  ^bb0(%value: tensor<i32>):
    %doubled = tosa.add %value, %value : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %doubled : tensor<i32>
  }
  tosa.variable_write @total, %power : tensor<i32>
  %written = tosa.variable_read @total : tensor<i32>
  %is_same = tosa.equal %written, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %chosen = tosa.cond_if %is_same : tensor<i1> -> tensor<i32> {
    tosa.yield %one : tensor<i32>
  } else {
    tosa.yield %limit : tensor<i32>
  }
  %most = "tosa.const"() <{values = dense<2147483647> : tensor<i32>}> : () -> tensor<i32>
  %overflows = tosa.add %most, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return
}

func.func @layers() {
  %image = "tosa.const"() <{values = dense<[[[[1.0], [2.0]], [[3.0], [4.0]]]]> : tensor<1x2x2x1xf32>}> : () -> tensor<1x2x2x1xf32>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %smooth = tosa.resize %image, %scale, %none, %none {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x3x1xf32>
  %blocky = tosa.resize %image, %scale, %none, %none {mode = NEAREST_NEIGHBOR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  %spread = tosa.transpose_conv2d %image, %image, %zero, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>} : (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x4x1xf32>

  %bytes = "tosa.const"() <{values = dense<[[[[1], [2]], [[3], [9]]]]> : tensor<1x2x2x1xi8>}> : () -> tensor<1x2x2x1xi8>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %average = tosa.avg_pool2d %bytes, %one, %one {acc_type = i32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x1xi8>

  %rows = "tosa.const"() <{values = dense<[[[1.0, 2.0], [3.0, 4.0]]]> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
  %index = "tosa.const"() <{values = dense<1> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
  %row = "tosa.const"() <{values = dense<[[[7.0, 8.0]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %scattered = tosa.scatter %rows, %index, %row : (tensor<1x2x2xf32>, tensor<1x1xi32>, tensor<1x1x2xf32>) -> tensor<1x2x2xf32>
  %real:2 = tosa.rfft2d %row : (tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>)
  %complex:2 = tosa.fft2d %rows, %scattered {inverse = false} : (tensor<1x2x2xf32>, tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)

  %value = arith.constant 1001 : i32
  %half = arith.constant 1073741824 : i32
  %shift = arith.constant 31 : i8
  %scaled = tosa.apply_scale %value, %half, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return
}
