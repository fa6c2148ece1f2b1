func.func @valid(%a: tensor<3x3xf32>, %b: tensor<3x2xf32>, %signal: tensor<8xf32>, %scale: tensor<2xf32>) {
  %0 = stablehlo.cholesky %a, lower = true : tensor<3x3xf32>
  %1 = "stablehlo.triangular_solve"(%a, %b) {left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (tensor<3x3xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %2 = stablehlo.fft %signal, type = RFFT, length = [8] : (tensor<8xf32>) -> tensor<5xcomplex<f32>>
  %3 = stablehlo.fft %2, type = IRFFT, length = [8] : (tensor<5xcomplex<f32>>) -> tensor<8xf32>
  %4:3 = "stablehlo.batch_norm_training"(%b, %scale, %scale) {epsilon = 0.001 : f32, feature_index = 1 : i64}
      : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>)
  %5:3 = "stablehlo.batch_norm_grad"(%b, %scale, %scale, %scale, %b) {epsilon = 0.001 : f32, feature_index = 1 : i64}
      : (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @invalid(%a: tensor<3x3xf32>, %b: tensor<3x2xf32>, %short: tensor<2x3xf32>, %signal: tensor<8xf32>, %scale: tensor<2xf32>) {
  %0 = stablehlo.cholesky %signal : tensor<8xf32> // error: shape-mismatch
  %1 = stablehlo.cholesky %b : tensor<3x2xf32> // error: shape-mismatch
  %2 = "stablehlo.triangular_solve"(%a, %short) {left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (tensor<3x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // error: shape-mismatch
  %3 = "stablehlo.triangular_solve"(%a, %b) {left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose TRANSPOSE_INVALID>} : (tensor<3x3xf32>, tensor<3x2xf32>) -> tensor<3x2xf32> // error: invalid-attribute
  %4 = stablehlo.fft %signal, type = RFFT, length = [8, 8] : (tensor<8xf32>) -> tensor<5xcomplex<f32>> // error: shape-mismatch
  %5 = stablehlo.fft %signal, type = FFT, length = [8] : (tensor<8xf32>) -> tensor<8xcomplex<f32>> // error: type-constraint
  %6 = "stablehlo.batch_norm_inference"(%a, %scale, %scale, %scale, %scale) {epsilon = 0.001 : f32, feature_index = 1 : i64} // error: shape-mismatch
      : (tensor<3x3xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<3x3xf32>
  return
}
