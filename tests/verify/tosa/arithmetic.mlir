func.func @elementwise(%x: tensor<2xf32>, %long: tensor<3xf32>, %n: tensor<2xi32>, %flags: tensor<2xi1>, %table: tensor<256xi8>, %bytes: tensor<2xi8>) {
  %no_shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %shift = "tosa.const"() {values = dense<1> : tensor<1xi8>} : () -> tensor<1xi8>
  %one = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = tosa.clamp %x {min_val = 0 : i8, max_val = 6 : i8} : (tensor<2xf32>) -> tensor<2xf32> // error: type-mismatch
  %1 = tosa.clamp %x {min_val = 6.0 : f32, max_val = 0.0 : f32} : (tensor<2xf32>) -> tensor<2xf32> // error: invalid-attribute
  %2 = tosa.mul %n, %n, %no_shift : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi8> // error: type-mismatch
  %3 = tosa.mul %x, %x, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32> // error: invalid-op
  %4 = tosa.mul %x, %long, %no_shift : (tensor<2xf32>, tensor<3xf32>, tensor<1xi8>) -> tensor<3xf32> // error: shape-mismatch
  %5 = tosa.negate %n, %one, %one : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32> // error: invalid-op
  %6 = tosa.table %bytes, %table : (tensor<2xi8>, tensor<256xi8>) -> tensor<3xi8> // error: shape-mismatch
  %7 = tosa.equal %x, %n : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xi1> // error: type-mismatch
  %8 = tosa.select %flags, %x, %n : (tensor<2xi1>, tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32> // error: type-mismatch
  return
}

func.func @rescales(%n: tensor<2xi8>, %scalar: tensor<i8>, %x: tensor<2xf32>, %multiplier: tensor<1xi32>, %byte: tensor<1xi8>, %float: tensor<1xf32>) {
  %0 = tosa.rescale %n, %multiplier, %byte, %byte, %byte {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8> // error: type-mismatch
  %1 = tosa.rescale %scalar, %multiplier, %byte, %byte, %byte {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<i8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<i8> // error: shape-mismatch
  %2 = tosa.rescale %x, %multiplier, %byte, %float, %byte {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xf32>, tensor<1xi32>, tensor<1xi8>, tensor<1xf32>, tensor<1xi8>) -> tensor<2xi8> // error: type-constraint
  return
}

func.func @layers(%x: tensor<1x4x4xf32>, %odd: tensor<1x3x4xf32>, %n: tensor<1x4x4xi32>, %byte: tensor<1xi8>) {
  %0 = tosa.matmul %x, %x, %byte, %byte : (tensor<1x4x4xf32>, tensor<1x4x4xf32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x4xf32> // error: type-mismatch
  %1 = tosa.argmax %x {axis = 0 : i32} : (tensor<1x4x4xf32>) -> tensor<4x4xf32> // error: type-constraint
  %2:2 = tosa.fft2d %odd, %odd {inverse = false} : (tensor<1x3x4xf32>, tensor<1x3x4xf32>) -> (tensor<1x3x4xf32>, tensor<1x3x4xf32>) // error: shape-mismatch
  %3:2 = tosa.fft2d %n, %n {inverse = false} : (tensor<1x4x4xi32>, tensor<1x4x4xi32>) -> (tensor<1x4x4xi32>, tensor<1x4x4xi32>) // error: type-constraint
  %4:2 = tosa.rfft2d %x : (tensor<1x4x4xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>) // error: shape-mismatch
  return
}
