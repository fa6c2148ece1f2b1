func.func @valid(%table: tensor<8x3xf32>, %rows: tensor<5x1xi32>, %updates: tensor<5x3xf32>, %sizes: tensor<2xi64>) {
  %0 = "stablehlo.gather"(%table, %rows) {
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 3>
  } : (tensor<8x3xf32>, tensor<5x1xi32>) -> tensor<5x3xf32>
  %1 = "stablehlo.dynamic_gather"(%table, %rows, %sizes) {
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>
  } : (tensor<8x3xf32>, tensor<5x1xi32>, tensor<2xi64>) -> tensor<5x?xf32>
  %2 = "stablehlo.scatter"(%table, %rows, %updates) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  } : (tensor<8x3xf32>, tensor<5x1xi32>, tensor<5x3xf32>) -> tensor<8x3xf32>
  return
}

// -----

func.func @gathers(%table: tensor<8x3xf32>, %rows: tensor<5x1xi32>) {
  %dim_without_a_role = "stablehlo.gather"(%table, %rows) { // error: shape-mismatch
    dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 3>
  } : (tensor<8x3xf32>, tensor<5x1xi32>) -> tensor<5x3xf32>
  %unsorted = "stablehlo.gather"(%table, %rows) { // error: invalid-attribute
    dimension_numbers = #stablehlo.gather<offset_dims = [2, 1], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 1, 3>
  } : (tensor<8x3xf32>, tensor<5x1xi32>) -> tensor<5x3x1xf32>
  %drops_two_rows = "stablehlo.gather"(%table, %rows) { // error: shape-mismatch
    dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,
    slice_sizes = array<i64: 2, 3>
  } : (tensor<8x3xf32>, tensor<5x1xi32>) -> tensor<5x3xf32>
  return
}

func.func @scatters(%table: tensor<8x3xf32>, %rows: tensor<5x1xi32>, %few: tensor<4x3xf32>, %wide: tensor<5x4xf32>) {
  "stablehlo.scatter"(%rows) ({ // error: arity
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  } : (tensor<5x1xi32>) -> ()
  %0 = "stablehlo.scatter"(%table, %rows, %few) ({ // error: shape-mismatch
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  } : (tensor<8x3xf32>, tensor<5x1xi32>, tensor<4x3xf32>) -> tensor<8x3xf32>
  %1 = "stablehlo.scatter"(%table, %rows, %wide) ({ // error: shape-mismatch
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>
  } : (tensor<8x3xf32>, tensor<5x1xi32>, tensor<5x4xf32>) -> tensor<8x3xf32>
  return
}
