// passes: canonicalize
func.func @splats(%tile: tensor<1x4xf32>, %plain: tensor<3xf32>) -> (tensor<1x4xf32>, tensor<3xf32>) {
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %tiled_ones = arith.constant dense<1.0> : tensor<2x2xf32>
  %packed = linalg.pack %ones inner_dims_pos = [0] inner_tiles = [4] into %tile : tensor<4xf32> -> tensor<1x4xf32>
  %unpacked = linalg.unpack %tiled_ones inner_dims_pos = [0] inner_tiles = [2] into %plain : tensor<2x2xf32> -> tensor<3xf32>
  return %packed, %unpacked : tensor<1x4xf32>, tensor<3xf32>
}

func.func @unpack_of_pack(%t: tensor<8xf32>, %tiles: tensor<2x4xf32>, %plain: tensor<8xf32>) -> tensor<8xf32> {
  %packed = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  %0 = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %plain : tensor<2x4xf32> -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

func.func @pack_of_unpack(%tiles: tensor<2x4xf32>, %plain: tensor<8xf32>, %other: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %unpacked = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %plain : tensor<2x4xf32> -> tensor<8xf32>
  %0 = linalg.pack %unpacked inner_dims_pos = [0] inner_tiles = [4] into %other : tensor<8xf32> -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

func.func @full_tiles_need_no_padding(%t: tensor<8xf32>, %x: f32, %tiles: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %0 = linalg.pack %t padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

func.func @destination_is_overwritten(%x: f32, %plain: tensor<8xf32>, %tiles: tensor<2x4xf32>) -> tensor<8xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%plain : tensor<8xf32>) -> tensor<8xf32>
  %0 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %filled : tensor<2x4xf32> -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

func.func @trimmed(%tiles: tensor<2x4xf32>, %plain: tensor<8xf32>) -> tensor<7xf32> {
  %unpacked = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %plain : tensor<2x4xf32> -> tensor<8xf32>
  %0 = tensor.extract_slice %unpacked[0] [7] [1] : tensor<8xf32> to tensor<7xf32>
  return %0 : tensor<7xf32>
}

func.func @size_of_a_dim_without_tiles(%t: tensor<?x8xf32>, %tiles: tensor<3x2x4xf32>) -> tensor<3x2x4xf32> {
  %0 = linalg.pack %t inner_dims_pos = [1] inner_tiles = [4] into %tiles : tensor<?x8xf32> -> tensor<3x2x4xf32>
  return %0 : tensor<3x2x4xf32>
}

func.func @source_of_a_cast(%tiles: tensor<2x4xf32>, %plain: tensor<8xf32>) -> tensor<8xf32> {
  %c4 = arith.constant 4 : index
  %erased = tensor.cast %tiles : tensor<2x4xf32> to tensor<2x?xf32>
  %0 = linalg.unpack %erased inner_dims_pos = [0] inner_tiles = [%c4] into %plain : tensor<2x?xf32> -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
