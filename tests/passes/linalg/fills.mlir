// passes: canonicalize
func.func @moved(
    %x: f32, %init: tensor<2x4xf32>, %tall: tensor<4x2xf32>, %tiles: tensor<2x2x2xf32>
) -> (tensor<4x2xf32>, tensor<2x2x2xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%init : tensor<2x4xf32>) -> tensor<2x4xf32>
  %turned = linalg.transpose ins(%filled : tensor<2x4xf32>) outs(%tall : tensor<4x2xf32>) permutation = [1, 0]
  %tiled = linalg.pack %filled inner_dims_pos = [1] inner_tiles = [2] into %tiles : tensor<2x4xf32> -> tensor<2x2x2xf32>
  return %turned, %tiled : tensor<4x2xf32>, tensor<2x2x2xf32>
}

func.func @padded_with_another_value_stays(
    %x: f32, %init: tensor<3xf32>, %y: f32, %tiles: tensor<2x2xf32>
) -> tensor<2x2xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%init : tensor<3xf32>) -> tensor<3xf32>
  %tiled = linalg.pack %filled padding_value(%y : f32) inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<3xf32> -> tensor<2x2xf32>
  return %tiled : tensor<2x2xf32>
}

func.func @overwritten(%x: f32, %init: tensor<4xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  %0 = linalg.copy ins(%t : tensor<4xf32>) outs(%filled : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @rearranged(%x: f32, %init: tensor<2x4xf32>) -> (tensor<8xf32>, tensor<4x4xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%init : tensor<2x4xf32>) -> tensor<2x4xf32>
  %flat = tensor.collapse_shape %filled [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %twice = tensor.concat dim(0) %filled, %filled : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
  return %flat, %twice : tensor<8xf32>, tensor<4x4xf32>
}

func.func @padded(%x: f32, %init: tensor<4xf32>, %n: index) -> tensor<?xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  %0 = tensor.pad %filled low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func @padded_part_into_a_fill(
    %x: f32, %init: tensor<16xf32>, %other: tensor<4xf32>, %part: tensor<2xf32>
) -> (tensor<16xf32>, tensor<16xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%init : tensor<16xf32>) -> tensor<16xf32>
  %apart = tensor.insert_slice %other into %filled[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %padded = tensor.pad %part low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  %0 = tensor.insert_slice %padded into %apart[4] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %overlapping_stays = tensor.insert_slice %padded into %apart[3] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %0, %overlapping_stays : tensor<16xf32>, tensor<16xf32>
}
