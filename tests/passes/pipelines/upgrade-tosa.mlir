// passes: upgrade
func.func @layer(%x: tensor<1x4x4x2xf32>, %w: tensor<3x1x1x2xf32>, %b: tensor<3xf32>) -> tensor<1x1xf32> {
  %conv = "tosa.conv2d"(%x, %w, %b) {dilation = [1, 1], pad = [0, 0, 0, 0], stride = [1, 1]} : (tensor<1x4x4x2xf32>, tensor<3x1x1x2xf32>, tensor<3xf32>) -> tensor<1x4x4x3xf32>
  %relu = tosa.clamp %conv {min_int = 0 : i64, max_int = 6 : i64, min_fp = 0.0 : f32, max_fp = 6.0 : f32} : (tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xf32>
  %flat = "tosa.reshape"(%relu) <{new_shape = array<i64: 16, 3>}> : (tensor<1x4x4x3xf32>) -> tensor<16x3xf32>
  %order = "tosa.const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %turned = tosa.transpose %flat, %order : (tensor<16x3xf32>, tensor<2xi32>) -> tensor<3x16xf32>
  %squared = tosa.mul %turned, %turned {shift = 0 : i8} : (tensor<3x16xf32>, tensor<3x16xf32>) -> tensor<3x16xf32>
  %margins = "tosa.const"() {value = dense<[[0, 1], [0, 0]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %padded = tosa.pad %squared, %margins : (tensor<3x16xf32>, tensor<2x2xi32>) -> tensor<4x16xf32>
  %row = tosa.slice %padded {start = array<i64: 1, 0>, size = array<i64: 1, 16>} : (tensor<4x16xf32>) -> tensor<1x16xf32>
  %sum = "tosa.reduce_sum"(%row) {axis = 1 : i64} : (tensor<1x16xf32>) -> tensor<1x1xf32>
  return %sum : tensor<1x1xf32>
}

func.func @quantized(%a: tensor<1x2x2xi8>) -> tensor<1x2x2xi8> {
  %wide = tosa.matmul %a, %a {quantization_info = #tosa.matmul_quant<a_zp = 3, b_zp = -4>} : (tensor<1x2x2xi8>, tensor<1x2x2xi8>) -> tensor<1x2x2xi32>
  %narrow = tosa.rescale %wide {input_zp = 0 : i32, output_zp = 5 : i32, multiplier = array<i32: 1073741824>, shift = array<i8: 31>, scale32 = true, double_round = true, per_channel = false} : (tensor<1x2x2xi32>) -> tensor<1x2x2xi8>
  return %narrow : tensor<1x2x2xi8>
}
