// passes: canonicalize
func.func @two_reshapes(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %flat = tosa.const_shape {values = dense<[6]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %tall = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a = tosa.reshape %x, %flat : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32>
  %b = tosa.reshape %a, %tall : (tensor<6xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  return %b : tensor<3x2xf32>
}

func.func @concatenations(%x: tensor<2xf32>) -> (tensor<6xf32>, tensor<?xf32>) {
  %inner = tosa.concat %x, %x {axis = 0 : i32} : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %outer = tosa.concat %inner, %x {axis = 0 : i32} : (tensor<4xf32>, tensor<2xf32>) -> tensor<6xf32>
  %alone = tosa.concat %x {axis = 0 : i32} : (tensor<2xf32>) -> tensor<?xf32>
  return %outer, %alone : tensor<6xf32>, tensor<?xf32>
}

func.func @negated_condition(%flags: tensor<2xi1>, %a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %not = tosa.logical_not %flags : (tensor<2xi1>) -> tensor<2xi1>
  %chosen = tosa.select %not, %a, %b : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %chosen : tensor<2xf32>
}

func.func @transpose_of_a_row(%x: tensor<1x4xf32>) -> tensor<4x1xf32> {
  %column = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<1x4xf32>) -> tensor<4x1xf32>
  return %column : tensor<4x1xf32>
}

func.func @pool_of_one_element(%x: tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32> {
  %pooled = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32>
  return %pooled : tensor<2x1x1x3xf32>
}

func.func @unbounded_clamp(%x: tensor<2xi8>) -> tensor<2xi8> {
  %clamped = tosa.clamp %x {min_val = -128 : i8, max_val = 127 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %clamped : tensor<2xi8>
}

func.func @pad_before_windows(%x: tensor<1x2x2x1xf32>, %weights: tensor<1x2x2x1xf32>) -> (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>) {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %lowest = "tosa.const"() {values = dense<0xFF7FFFFF> : tensor<1xf32>} : () -> tensor<1xf32>
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %with_zeros = tosa.pad %x, %padding, %zero : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  %with_lowest = tosa.pad %x, %padding, %lowest : (tensor<1x2x2x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  %conv = tosa.conv2d %with_zeros, %weights, %zero, %zero, %zero {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %pool = tosa.max_pool2d %with_lowest {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32>
  %needs_its_pad = tosa.max_pool2d %with_zeros {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x3x3x1xf32>) -> tensor<1x2x2x1xf32>
  return %conv, %pool, %needs_its_pad : tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>
}

func.func @slices(%a: tensor<4xf32>, %b: tensor<4xf32>, %filler: tensor<1xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<3xf32>) {
  %one = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %two = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %five = tosa.const_shape {values = dense<[5]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %rest = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %padding = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %both = tosa.concat %a, %b {axis = 0 : i32} : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %inside_b = tosa.slice %both, %five, %two : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  %padded = tosa.pad %a, %padding, %filler : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<8xf32>
  %near_start = tosa.slice %padded, %one, %two : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  %tail = tosa.slice %a, %one, %rest : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  return %inside_b, %near_start, %tail : tensor<2xf32>, tensor<2xf32>, tensor<3xf32>
}
