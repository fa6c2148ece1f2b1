func.func @arithmetic(%x: tensor<?x?xf32>, %n: tensor<i32>, %shape: tensor<3xi64>) {
  %two = stablehlo.constant dense<2> : tensor<i32>
  %nine = stablehlo.constant dense<9> : tensor<i32>
  %rows = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x?xf32>) -> tensor<i32>
  %half = stablehlo.divide %rows, %two : tensor<i32>
  %odd = stablehlo.remainder %rows, %two : tensor<i32>
  %least = stablehlo.minimum %rows, %nine : tensor<i32>
  %most = stablehlo.maximum %n, %nine : tensor<i32>
  %a = stablehlo.reshape %half : (tensor<i32>) -> tensor<1xi32>
  %b = stablehlo.broadcast_in_dim %odd, dims = [] : (tensor<i32>) -> tensor<1xi32>
  %c = stablehlo.reshape %least : (tensor<i32>) -> tensor<1xi32>
  %d = stablehlo.reshape %most : (tensor<i32>) -> tensor<1xi32>
  %all = stablehlo.concatenate %a, %b, %c, %d, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
  %front = stablehlo.slice %all [0:2] : (tensor<4xi32>) -> tensor<2xi32>
  %divided = stablehlo.dynamic_iota %front, dim = 0 : (tensor<2xi32>) -> tensor<?x?xi32>
  %back = stablehlo.slice %all [2:4] : (tensor<4xi32>) -> tensor<2xi32>
  %extremes = stablehlo.dynamic_iota %back, dim = 0 : (tensor<2xi32>) -> tensor<?x?xi32>

  %given = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<3xi64>) -> tensor<?x?x?xi32>
  %bytes = stablehlo.bitcast_convert %given : (tensor<?x?x?xi32>) -> tensor<?x?x?x4xi8>
  %kept = stablehlo.optimization_barrier %x : tensor<?x?xf32>

  %negated = stablehlo.negate %rows : tensor<i32>
  %positive = stablehlo.abs %negated : tensor<i32>
  %clamped = stablehlo.clamp %two, %positive, %nine : tensor<i32>
  %wide = stablehlo.convert %clamped : (tensor<i32>) -> tensor<i64>
  %list = stablehlo.reshape %wide : (tensor<i64>) -> tensor<1xi64>
  %bounded = stablehlo.dynamic_iota %list, dim = 0 : (tensor<1xi64>) -> tensor<?xi32>

  %is_short = stablehlo.compare LT, %rows, %nine : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %is_long = stablehlo.not %is_short : tensor<i1>
  %either = stablehlo.or %is_long, %is_long : tensor<i1>
  %chosen = stablehlo.select %either, %n, %two : tensor<i1>, tensor<i32>
  %one = stablehlo.reshape %chosen : (tensor<i32>) -> tensor<1xi32>
  %selected = stablehlo.dynamic_iota %one, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  return
}

// -----
// A product that an i32 cannot hold wraps, so it is not the size 2^32.
func.func @overflow() {
  %large = stablehlo.constant dense<65536> : tensor<1xi32>
  %square = stablehlo.multiply %large, %large : tensor<1xi32>
  %wrapped = stablehlo.dynamic_iota %square, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  return
}

// -----
func.func @custom_calls(%x: tensor<?x6xf32>, %k: tensor<i32>, %shape: tensor<2xi32>, %state: tensor<2xui64>, %zero: tensor<f32>) {
  %sharded = stablehlo.custom_call @Sharding(%x) : (tensor<?x6xf32>) -> tensor<?x6xf32>
  %solved = stablehlo.custom_call @solve(%x, %shape) {indices_of_shape_operands = dense<1> : tensor<1xi64>} : (tensor<?x6xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %top, %places = stablehlo.custom_call @stablehlo.dynamic_top_k(%x, %k) : (tensor<?x6xf32>, tensor<i32>) -> (tensor<?x?xf32>, tensor<?x?xi32>)
  %next, %bits = stablehlo.custom_call @stablehlo.dynamic_rng_bit_generator(%state, %shape) : (tensor<2xui64>, tensor<2xi32>) -> (tensor<2xui64>, tensor<?x?xui32>)
  %twos = stablehlo.constant dense<2> : tensor<2xi32>
  %ones = stablehlo.constant dense<1> : tensor<2xi32>
  %padding = stablehlo.constant dense<[[1, 1], [0, 0]]> : tensor<2x2xi32>
  %pooled = stablehlo.custom_call @stablehlo.dynamic_reduce_window(%x, %zero, %twos, %twos, %ones, %ones, %padding) : (tensor<?x6xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<?x?xf32>
  %other = stablehlo.custom_call @anything(%x) : (tensor<?x6xf32>) -> tensor<?x6xf32>
  %doubled = stablehlo.composite "own.double" %x {decomposition = @double} : (tensor<?x6xf32>) -> tensor<?x6xf32>
  return
}
func.func @double(%y: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %twice = stablehlo.concatenate %y, %y, dim = 0 : (tensor<?x6xf32>, tensor<?x6xf32>) -> tensor<?x6xf32>
  return %twice : tensor<?x6xf32>
}
