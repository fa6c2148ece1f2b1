func.func @products() {
  %a = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %square = stablehlo.dot %a, %a : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %row_norms = stablehlo.dot_general %a, %a, batching_dims = [0] x [0], contracting_dims = [1] x [1] : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2xi32>
  %signal = stablehlo.constant dense<[[[1, 10], [2, 20], [3, 30]]]> : tensor<1x3x2xi32>
  %kernel = stablehlo.constant dense<[[[1, 1]], [[-1, 1]]]> : tensor<2x1x2xi32>
  %by_channel = stablehlo.convolution(%signal, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, 0]]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x3x2xi32>, tensor<2x1x2xi32>) -> tensor<1x2x2xi32>
  %padding = stablehlo.constant dense<[[0, 1]]> : tensor<1x2xi64>
  %padded_later = "stablehlo.dynamic_conv"(%signal, %kernel, %padding) <{dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, batch_group_count = 1 : i64, feature_group_count = 2 : i64}> : (tensor<1x3x2xi32>, tensor<2x1x2xi32>, tensor<1x2xi64>) -> tensor<1x3x2xi32>
  return
}

func.func @indexing() {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %nine = stablehlo.constant dense<9> : tensor<i32>
  %a = stablehlo.constant dense<[[1, 2], [6, 5], [3, 4]]> : tensor<3x2xi32>
  %moved_inside = stablehlo.dynamic_slice %a, %nine, %zero, sizes = [1, 2] : (tensor<3x2xi32>, tensor<i32>, tensor<i32>) -> tensor<1x2xi32>
  %updated = stablehlo.dynamic_update_slice %a, %moved_inside, %zero, %nine : (tensor<3x2xi32>, tensor<1x2xi32>, tensor<i32>, tensor<i32>) -> tensor<3x2xi32>
  %rows = stablehlo.constant dense<[1, 7]> : tensor<2xi32>
  %gathered = "stablehlo.gather"(%a, %rows) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>}> : (tensor<3x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %sizes = stablehlo.constant dense<1> : tensor<2xi32>
  %first_column = "stablehlo.dynamic_gather"(%a, %rows, %sizes) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<3x2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x?xi32>
  %largest:2 = chlo.top_k(%a, k = 1) : tensor<3x2xi32> -> (tensor<3x1xi32>, tensor<3x1xi32>)
  return
}

func.func @dynamic_shapes() {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %zeros = stablehlo.constant dense<0> : tensor<1xi32>
  %ones = stablehlo.constant dense<1> : tensor<1xi32>
  %three = stablehlo.constant dense<3> : tensor<1xi32>
  %shape = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
  %counted = stablehlo.dynamic_iota %three, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  %rows = stablehlo.dynamic_broadcast_in_dim %counted, %shape, dims = [1] : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %size = stablehlo.get_dimension_size %rows, dim = 1 : (tensor<?x?xi32>) -> tensor<i32>
  %sums = stablehlo.reduce(%rows init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<?x?xi32>, tensor<i32>) -> tensor<?xi32>
  %tail = stablehlo.real_dynamic_slice %sums, %ones, %three, %ones : (tensor<?xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  %spread = stablehlo.dynamic_pad %tail, %size, %zeros, %three, %ones : (tensor<?xi32>, tensor<i32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
  %folded = stablehlo.dynamic_reshape %spread, %shape : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %sevens = "chlo.constant_like"(%tail) <{value = 7 : i32}> : (tensor<?xi32>) -> tensor<?xi32>
  %misfit = stablehlo.add %counted, %tail : tensor<?xi32>
  return
}

func.func @open_results_are_those_of_xla() {
  %left = stablehlo.constant dense<[7, -128, -7]> : tensor<3xi8>
  %right = stablehlo.constant dense<[0, -1, 9]> : tensor<3xi8>
  %quotient = stablehlo.divide %left, %right : tensor<3xi8>
  %rest = stablehlo.remainder %left, %right : tensor<3xi8>
  %shifted = stablehlo.shift_right_arithmetic %left, %right : tensor<3xi8>
  %floats = stablehlo.constant dense<[300.5, 0x7FC00000, -0.0]> : tensor<3xf32>
  %saturated = stablehlo.convert %floats : (tensor<3xf32>) -> tensor<3xi8>
  %zeros = stablehlo.constant dense<0.0> : tensor<3xf32>
  %is_greater = stablehlo.compare GE, %floats, %zeros, TOTALORDER : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %word = stablehlo.constant dense<258> : tensor<i16>
  %bytes = stablehlo.bitcast_convert %word : (tensor<i16>) -> tensor<2xi8>
  return
}

func.func @numerics() {
  %x = stablehlo.constant dense<[[1.0], [3.0]]> : tensor<2x1xf32>
  %one = stablehlo.constant dense<1.0> : tensor<1xf32>
  %two = stablehlo.constant dense<2.0> : tensor<1xf32>
  %trained:3 = "stablehlo.batch_norm_training"(%x, %two, %one) <{epsilon = 0.0 : f32, feature_index = 1 : i64}> : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  %inferred = "stablehlo.batch_norm_inference"(%x, %two, %one, %one, %one) <{epsilon = 3.0 : f32, feature_index = 1 : i64}> : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x1xf32>
  %gradients:3 = "stablehlo.batch_norm_grad"(%x, %two, %two, %one, %x) <{epsilon = 3.0 : f32, feature_index = 1 : i64}> : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<2x1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  %matrix = stablehlo.constant dense<[[4.0, 2.0], [2.0, 10.0]]> : tensor<2x2xf32>
  %factor = stablehlo.cholesky %matrix, lower = true : tensor<2x2xf32>
  %solved = "stablehlo.triangular_solve"(%factor, %x) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  %signal = stablehlo.constant dense<[1.0, 2.0, 4.0]> : tensor<3xf32>
  %spectrum = stablehlo.fft %signal, type = RFFT, length = [3] : (tensor<3xf32>) -> tensor<2xcomplex<f32>>
  %back = stablehlo.fft %spectrum, type = IRFFT, length = [3] : (tensor<2xcomplex<f32>>) -> tensor<3xf32>
  %coarse = stablehlo.reduce_precision %matrix, format = e4m1 : tensor<2x2xf32>
  return
}
