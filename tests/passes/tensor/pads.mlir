// passes: canonicalize
func.func @nothing_added(
    %t: tensor<4xf32>, %a: index, %b: index, %x: f32, %open: tensor<?xf32>
) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %same = tensor.pad %t low[%a] high[%b] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  %cast = tensor.pad %open low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<4xf32>
  %stays = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %same, %cast, %stays : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

func.func @source_of_a_cast(%t: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %erased = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %0 = tensor.pad %erased low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func @type_of_a_cast(%t: tensor<?xf32>, %n: index, %x: f32) -> tensor<8xf32> {
  %padded = tensor.pad %t low[0] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %0 = tensor.cast %padded : tensor<?xf32> to tensor<8xf32>
  return %0 : tensor<8xf32>
}

func.func @constant_amounts(%t: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.pad %t low[%c1] high[%c2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func @two_pads(%t: tensor<?xf32>, %n: index, %x: f32) -> tensor<?xf32> {
  %once = tensor.pad %t low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %twice = tensor.pad %once low[2] high[3] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %twice : tensor<?xf32>
}

func.func @pads_with_two_values_stay(%t: tensor<4xf32>, %x: f32, %y: f32) -> tensor<6xf32> {
  %once = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<5xf32>
  %twice = tensor.pad %once low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %y : f32
  } : tensor<5xf32> to tensor<6xf32>
  return %twice : tensor<6xf32>
}

func.func @rows_then_columns(
    %t: tensor<32x32xf32>, %height: index, %below: index, %width: index, %right: index
) -> tensor<4x2xf32> {
  %x = arith.constant 0.0 : f32
  %rows = tensor.extract_slice %t[8, 0] [%height, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %full_rows = tensor.pad %rows low[0, 0] high[%below, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x32xf32> to tensor<4x32xf32>
  %tile = tensor.extract_slice %full_rows[0, 16] [4, %width] [1, 1] : tensor<4x32xf32> to tensor<4x?xf32>
  %full_tile = tensor.pad %tile low[0, 0] high[0, %right] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32> to tensor<4x2xf32>
  return %full_tile : tensor<4x2xf32>
}
