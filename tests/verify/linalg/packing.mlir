func.func @empty_tile(%t: tensor<8xf32>, %tiles: tensor<?x0xf32>) {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [0] into %tiles : tensor<8xf32> -> tensor<?x0xf32> // error: shape-mismatch
  return
}

// -----

func.func @two_sizes_for_one_dim(%tiles: tensor<2x2x2xf32>, %t: tensor<8xf32>) {
  %0 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [2, 2] into %t : tensor<2x2x2xf32> -> tensor<8xf32> // error: shape-mismatch
  return
}

// -----

func.func @short_outer_permutation(%t: tensor<8x2xf32>, %tiles: tensor<2x2x4xf32>) {
  %0 = linalg.pack %t outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8x2xf32> -> tensor<2x2x4xf32> // error: shape-mismatch
  return
}

// -----

func.func @too_few_tiles(%t: tensor<8xf32>, %tiles: tensor<1x4xf32>) {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<1x4xf32> // error: shape-mismatch
  return
}

// -----

func.func @tile_size_is_forgotten(%t: tensor<8xf32>, %tiles: tensor<2x?xf32>) {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x?xf32> // error: shape-mismatch
  return
}

// -----

func.func @padding_of_another_type(%t: tensor<7xf32>, %x: i32, %tiles: tensor<2x4xf32>) {
  %0 = linalg.pack %t padding_value(%x : i32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32> // error: type-mismatch
  return
}

// -----

func.func @last_tile_is_not_full(%t: tensor<7xf32>, %tiles: tensor<2x4xf32>) {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32> // error: shape-mismatch
  return
}
