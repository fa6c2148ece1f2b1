func.func @movement() {
  %x = "tosa.const"() {values = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %nine = "tosa.const"() {values = dense<9> : tensor<1xi32>} : () -> tensor<1xi32>
  %start = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %column = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %identity = tosa.identity %x : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %transpose = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %reverse = tosa.reverse %x {axis = 1 : i32} : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %slice = tosa.slice %x, %start, %column : (tensor<2x2xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x1xi32>
  %tile = tosa.tile %slice, %column : (tensor<2x1xi32>, !tosa.shape<2>) -> tensor<4x1xi32>
  %pad = tosa.pad %slice, %padding, %nine : (tensor<2x1xi32>, !tosa.shape<4>, tensor<1xi32>) -> tensor<2x2xi32>
  %concat = tosa.concat %x, %slice {axis = 1 : i32} : (tensor<2x2xi32>, tensor<2x1xi32>) -> tensor<2x3xi32>
  %values = "tosa.const"() {values = dense<[[[10], [20]]]> : tensor<1x2x1xi32>} : () -> tensor<1x2x1xi32>
  %indices = "tosa.const"() {values = dense<[[1, 1, 0]]> : tensor<1x3xi32>} : () -> tensor<1x3xi32>
  %gather = tosa.gather %values, %indices : (tensor<1x2x1xi32>, tensor<1x3xi32>) -> tensor<1x3x1xi32>
  return
}

func.func @reductions() {
  %x = "tosa.const"() {values = dense<[[1, 2], [4, 3]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %reduce_max = tosa.reduce_max %x {axis = 1 : i32} : (tensor<2x2xi32>) -> tensor<2x1xi32>
  %reduce_min = tosa.reduce_min %x {axis = 1 : i32} : (tensor<2x2xi32>) -> tensor<2x1xi32>
  %reduce_product = tosa.reduce_product %x {axis = 1 : i32} : (tensor<2x2xi32>) -> tensor<2x1xi32>
  %reduce_sum = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<2x2xi32>) -> tensor<2x1xi32>
  %argmax = tosa.argmax %x {axis = 1 : i32} : (tensor<2x2xi32>) -> tensor<2xi32>
  return
}

func.func @contractions() {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %bias = "tosa.const"() {values = dense<0.5> : tensor<1xf32>} : () -> tensor<1xf32>
  %matrix = "tosa.const"() {values = dense<[[[1.0, 2.0], [3.0, 4.0]]]> : tensor<1x2x2xf32>} : () -> tensor<1x2x2xf32>
  %matmul = tosa.matmul %matrix, %matrix, %zero, %zero : (tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2xf32>
  %row = "tosa.const"() {values = dense<[[[[1.0], [2.0], [4.0]]]]> : tensor<1x1x3x1xf32>} : () -> tensor<1x1x3x1xf32>
  %weights = "tosa.const"() {values = dense<[[[[10.0], [1.0]]]]> : tensor<1x1x2x1xf32>} : () -> tensor<1x1x2x1xf32>
  %conv2d = tosa.conv2d %row, %weights, %bias, %zero, %zero {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x3x1xf32>, tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  %per_channel = "tosa.const"() {values = dense<[[[[10.0]], [[1.0]]]]> : tensor<1x2x1x1xf32>} : () -> tensor<1x2x1x1xf32>
  %depthwise = tosa.depthwise_conv2d %row, %per_channel, %bias, %zero, %zero {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x1x3x1xf32>, tensor<1x2x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  %volume = "tosa.const"() {values = dense<[[[[[1.0], [2.0]]]]]> : tensor<1x1x1x2x1xf32>} : () -> tensor<1x1x1x2x1xf32>
  %conv3d = tosa.conv3d %volume, %volume, %bias, %zero, %zero {pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>, acc_type = f32} : (tensor<1x1x1x2x1xf32>, tensor<1x1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1x1xf32>
  %max_pool = tosa.max_pool2d %row {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x1x3x1xf32>) -> tensor<1x1x2x1xf32>
  %avg_pool = tosa.avg_pool2d %row, %zero, %zero {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, acc_type = f32} : (tensor<1x1x3x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  return
}
