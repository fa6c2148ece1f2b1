func.func @valid(%x: tensor<2x3xf32>, %column: tensor<3xf32>, %experts: tensor<4x3x5xf32>, %sizes: tensor<4xi32>,
    %image: tensor<2x8x4xf32>, %kernel: tensor<3x4x6xf32>, %padding: tensor<1x2xi64>) {
  %0 = stablehlo.dot %x, %column : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  %1 = stablehlo.dot_general %x, %x, batching_dims = [0] x [0], contracting_dims = [1] x [1],
      algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false>
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
  %2 = "chlo.ragged_dot"(%x, %experts, %sizes) {
    ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>
  } : (tensor<2x3xf32>, tensor<4x3x5xf32>, tensor<4xi32>) -> tensor<2x5xf32>
  %3 = "mhlo.ragged_dot"(%x, %experts, %sizes) {
    ragged_dot_dimension_numbers = #mhlo.ragged_dot<dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1]>, lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>
  } : (tensor<2x3xf32>, tensor<4x3x5xf32>, tensor<4xi32>) -> tensor<2x5xf32>
  %4 = "stablehlo.dynamic_conv"(%image, %kernel, %padding) {
    dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, batch_group_count = 1 : i64, feature_group_count = 1 : i64
  } : (tensor<2x8x4xf32>, tensor<3x4x6xf32>, tensor<1x2xi64>) -> tensor<2x?x6xf32>
  return
}

// -----

func.func @products(%x: tensor<2x3xf32>, %experts: tensor<4x3x5xf32>, %sizes: tensor<7xi32>) {
  %0 = stablehlo.dot %x, %experts : (tensor<2x3xf32>, tensor<4x3x5xf32>) -> tensor<2x5xf32> // error: shape-mismatch
  %1 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32> // error: shape-mismatch
  %2 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1], precision = [HIGH, HIGH, HIGH] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32> // error: invalid-attribute
  %3 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 0, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32> // error: invalid-attribute
  %4 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1], precision = [HIGH, HIGH], // error: invalid-attribute
      algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false>
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  %5 = "chlo.ragged_dot"(%x, %experts, %sizes) { // error: shape-mismatch
    ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>
  } : (tensor<2x3xf32>, tensor<4x3x5xf32>, tensor<7xi32>) -> tensor<2x5xf32>
  return
}

func.func @convolutions(%image: tensor<2x8x4xf32>, %kernel: tensor<3x4x6xf32>, %empty: tensor<0x4x6xf32>) {
  %0 = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} // error: invalid-attribute
      {batch_group_count = 2 : i64, feature_group_count = 2 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
  %1 = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} // error: shape-mismatch
      {batch_group_count = 1 : i64, feature_group_count = 3 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
  %2 = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} // error: shape-mismatch
      {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
  %3 = stablehlo.convolution(%image, %empty) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {} // error: shape-mismatch
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<0x4x6xf32>) -> tensor<2x6x6xf32>
  %4 = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[0, 0], [0, 0]]} // error: shape-mismatch
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x8x4xf32>, tensor<3x4x6xf32>) -> tensor<2x6x6xf32>
  return
}
