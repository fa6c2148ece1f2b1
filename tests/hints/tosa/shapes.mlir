func.func @extents(%x: tensor<2x3xf32>) {
  %a = tosa.const_shape {values = dense<[7, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %add = tosa.add_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %sub = tosa.sub_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %mul = tosa.mul_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %div_ceil = tosa.div_ceil_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %div_floor = tosa.div_floor_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %mod = tosa.mod_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %max = tosa.max_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %min = tosa.min_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %exp2 = tosa.exp2_shape %a : (!tosa.shape<2>) -> !tosa.shape<2>
  %log2_ceil = tosa.log2_ceil_shape %a : (!tosa.shape<2>) -> !tosa.shape<2>
  %log2_floor = tosa.log2_floor_shape %a : (!tosa.shape<2>) -> !tosa.shape<2>
  %concat = tosa.concat_shape %a, %b : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<4>
  %one = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %two = "tosa.const"() {values = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %slice = tosa.slice_shape %concat, %one, %two : (!tosa.shape<4>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
  %dim = tosa.dim %x {axis = 1 : i32} : (tensor<2x3xf32>) -> !tosa.shape<1>
  return
}

func.func @dims(%x: tensor<?x4x8xf32>, %row: tensor<1x1x8xf32>, %weights: tensor<?x8x5xf32>, %indices: tensor<?x6xi32>, %zero: tensor<1xf32>) {
  %steps = tosa.const_shape {values = dense<[1, 2, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %padding = tosa.const_shape {values = dense<[1, 1, 0, 0, 0, 2]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %rest = tosa.const_shape {values = dense<[-1, 2, -1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %flat = tosa.const_shape {values = dense<[-1, 8]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %add = tosa.add %x, %row : (tensor<?x4x8xf32>, tensor<1x1x8xf32>) -> tensor<?x?x?xf32>
  %reverse = tosa.reverse %x {axis = 0 : i32} : (tensor<?x4x8xf32>) -> tensor<?x?x?xf32>
  %sum = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<?x4x8xf32>) -> tensor<?x?x?xf32>
  %argmax = tosa.argmax %x {axis = 1 : i32} : (tensor<?x4x8xf32>) -> tensor<?x?xi32>
  %concat = tosa.concat %x, %x {axis = 0 : i32} : (tensor<?x4x8xf32>, tensor<?x4x8xf32>) -> tensor<?x?x?xf32>
  %transpose = tosa.transpose %x {perms = array<i32: 2, 0, 1>} : (tensor<?x4x8xf32>) -> tensor<?x?x?xf32>
  %matmul = tosa.matmul %x, %weights, %zero, %zero : (tensor<?x4x8xf32>, tensor<?x8x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  %gather = tosa.gather %x, %indices : (tensor<?x4x8xf32>, tensor<?x6xi32>) -> tensor<?x?x?xf32>
  %real, %imaginary = tosa.rfft2d %x : (tensor<?x4x8xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>)
  %tile = tosa.tile %x, %steps : (tensor<?x4x8xf32>, !tosa.shape<3>) -> tensor<?x?x?xf32>
  %pad = tosa.pad %x, %padding, %zero : (tensor<?x4x8xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<?x?x?xf32>
  %slice = tosa.slice %x, %steps, %rest : (tensor<?x4x8xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<?x?x?xf32>
  %reshape = tosa.reshape %x, %flat : (tensor<?x4x8xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  %batch = tosa.dim %x {axis = 0 : i32} : (tensor<?x4x8xf32>) -> !tosa.shape<1>
  %features = tosa.const_shape {values = dense<[32]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %shape = tosa.concat_shape %batch, %features : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %per_batch = tosa.reshape %x, %shape : (tensor<?x4x8xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return
}

func.func @windows(%x: tensor<?x8x8x3xf32>, %weights: tensor<5x3x3x3xf32>, %per_channel: tensor<3x3x3x2xf32>, %zero: tensor<1xf32>) {
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %zeros = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %conv = tosa.conv2d %x, %weights, %zero, %zero, %zero {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<?x8x8x3xf32>, tensor<5x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  %depthwise = tosa.depthwise_conv2d %x, %per_channel, %zero, %zero, %zero {pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<?x8x8x3xf32>, tensor<3x3x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  %pool = tosa.avg_pool2d %x, %zero, %zero {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, acc_type = f32} : (tensor<?x8x8x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  %transposed = tosa.transpose_conv2d %x, %weights, %zero, %zero, %zero {out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>, acc_type = f32} : (tensor<?x8x8x3xf32>, tensor<5x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  %resize = tosa.resize %x, %scale, %zeros, %zeros {mode = BILINEAR} : (tensor<?x8x8x3xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?x?x?xf32>
  return
}

func.func @blocks(%data: tensor<?x32xf8E5M2>, %scales: tensor<?x1xf8E8M0FNU>) {
  %floats = tosa.cast_from_block_scaled %data, %scales {block_size = BLOCK_SIZE_32} : (tensor<?x32xf8E5M2>, tensor<?x1xf8E8M0FNU>) -> tensor<?x?xf32>
  return
}
