// passes: canonicalize
func.func @same_types(%t: tensor<?xf32>) -> tensor<?xf32> {
  %a = tensor.cast %t : tensor<?xf32> to tensor<?xf32>
  %b = tensor.bitcast %a : tensor<?xf32> to tensor<?xf32>
  %c = tensor.concat dim(0) %b : (tensor<?xf32>) -> tensor<?xf32>
  return %c : tensor<?xf32>
}

func.func @two_casts(%t: tensor<4x?xf32>) -> (tensor<?x8xf32>, tensor<?x?xf32>) {
  %erased = tensor.cast %t : tensor<4x?xf32> to tensor<?x?xf32>
  %merged = tensor.cast %erased : tensor<?x?xf32> to tensor<?x8xf32>
  %asserted = tensor.cast %t : tensor<4x?xf32> to tensor<4x8xf32>
  %assertion_stays = tensor.cast %asserted : tensor<4x8xf32> to tensor<?x?xf32>
  return %merged, %assertion_stays : tensor<?x8xf32>, tensor<?x?xf32>
}

func.func @two_bitcasts(%t: tensor<4xf32>) -> tensor<4xui32> {
  %bits = tensor.bitcast %t : tensor<4xf32> to tensor<4xi32>
  %unsigned = tensor.bitcast %bits : tensor<4xi32> to tensor<4xui32>
  return %unsigned : tensor<4xui32>
}

func.func @bitcasts_between_contradicting_sizes_stay(%t: tensor<4xf32>) -> tensor<5xui32> {
  %bits = tensor.bitcast %t : tensor<4xf32> to tensor<?xi32>
  %unsigned = tensor.bitcast %bits : tensor<?xi32> to tensor<5xui32>
  return %unsigned : tensor<5xui32>
}

func.func @cast_of_empty(%a: index, %b: index) -> tensor<4x?xf32> {
  %empty = tensor.empty(%a, %b) : tensor<?x?xf32>
  %0 = tensor.cast %empty : tensor<?x?xf32> to tensor<4x?xf32>
  return %0 : tensor<4x?xf32>
}

func.func @concat_of_one(%t: tensor<?xf32>) -> tensor<4xf32> {
  %0 = tensor.concat dim(0) %t : (tensor<?xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @concat_shares_sizes(%a: tensor<2x?xf32>, %b: tensor<3x4xf32>) -> tensor<?x?xf32> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x?xf32>, tensor<3x4xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

func.func @element_of_a_cast(%t: tensor<4xf32>, %i: index, %x: f32) -> (f32, tensor<?xf32>) {
  %erased = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %read = tensor.extract %erased[%i] : tensor<?xf32>
  %written = tensor.insert %x into %erased[%i] : tensor<?xf32>
  return %read, %written : f32, tensor<?xf32>
}
