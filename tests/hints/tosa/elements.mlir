func.func @integers() {
  %a = "tosa.const"() {values = dense<[-7, 12]> : tensor<2xi32>} : () -> tensor<2xi32>
  %b = "tosa.const"() {values = dense<[2, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c = "tosa.const"() {values = dense<[2, 12]> : tensor<2xi32>} : () -> tensor<2xi32>
  %intdiv = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %maximum = tosa.maximum %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %minimum = tosa.minimum %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %bitwise_and = tosa.bitwise_and %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %bitwise_or = tosa.bitwise_or %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %bitwise_xor = tosa.bitwise_xor %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %logical_left_shift = tosa.logical_left_shift %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %logical_right_shift = tosa.logical_right_shift %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %arithmetic_right_shift = tosa.arithmetic_right_shift %a, %b {round = false} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %abs = tosa.abs %a : (tensor<2xi32>) -> tensor<2xi32>
  %bitwise_not = tosa.bitwise_not %a : (tensor<2xi32>) -> tensor<2xi32>
  %clz = tosa.clz %a : (tensor<2xi32>) -> tensor<2xi32>
  %equal = tosa.equal %a, %c : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %greater = tosa.greater %a, %c : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %greater_equal = tosa.greater_equal %a, %c : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %select = tosa.select %equal, %a, %b : (tensor<2xi1>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

func.func @booleans() {
  %a = "tosa.const"() {values = dense<[true, true, false]> : tensor<3xi1>} : () -> tensor<3xi1>
  %b = "tosa.const"() {values = dense<[true, false, false]> : tensor<3xi1>} : () -> tensor<3xi1>
  %logical_and = tosa.logical_and %a, %b : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  %logical_or = tosa.logical_or %a, %b : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  %logical_xor = tosa.logical_xor %a, %b : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  %logical_not = tosa.logical_not %a : (tensor<3xi1>) -> tensor<3xi1>
  %reduce_all = tosa.reduce_all %a {axis = 0 : i32} : (tensor<3xi1>) -> tensor<1xi1>
  %reduce_any = tosa.reduce_any %a {axis = 0 : i32} : (tensor<3xi1>) -> tensor<1xi1>
  return
}

func.func @floats() {
  %x = "tosa.const"() {values = dense<[0.25, 4.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %ceil = tosa.ceil %x : (tensor<2xf32>) -> tensor<2xf32>
  %floor = tosa.floor %x : (tensor<2xf32>) -> tensor<2xf32>
  %reciprocal = tosa.reciprocal %x : (tensor<2xf32>) -> tensor<2xf32>
  %rsqrt = tosa.rsqrt %x : (tensor<2xf32>) -> tensor<2xf32>
  %exp = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  %log = tosa.log %x : (tensor<2xf32>) -> tensor<2xf32>
  %sin = tosa.sin %x : (tensor<2xf32>) -> tensor<2xf32>
  %cos = tosa.cos %x : (tensor<2xf32>) -> tensor<2xf32>
  %tanh = tosa.tanh %x : (tensor<2xf32>) -> tensor<2xf32>
  %erf = tosa.erf %x : (tensor<2xf32>) -> tensor<2xf32>
  %sigmoid = tosa.sigmoid %x : (tensor<2xf32>) -> tensor<2xf32>
  %pow = tosa.pow %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %clamp = tosa.clamp %x {min_val = 0.0 : f32, max_val = 1.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @quantization() {
  %n = "tosa.const"() {values = dense<[-128, 100]> : tensor<2xi8>} : () -> tensor<2xi8>
  %table = "tosa.const"() {values = dense<5> : tensor<256xi8>} : () -> tensor<256xi8>
  %half = "tosa.const"() {values = dense<1073741824> : tensor<1xi32>} : () -> tensor<1xi32>
  %shift = "tosa.const"() {values = dense<31> : tensor<1xi8>} : () -> tensor<1xi8>
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %looked_up = tosa.table %n, %table : (tensor<2xi8>, tensor<256xi8>) -> tensor<2xi8>
  %halved = tosa.rescale %n, %half, %shift, %zero, %zero {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return
}
