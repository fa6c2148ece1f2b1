// passes: canonicalize
func.func @whole_tensor(%t: tensor<4xf32>, %other: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %read = tensor.extract_slice %t[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
  %written = tensor.insert_slice %other into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return %read, %written : tensor<4xf32>, tensor<4xf32>
}

func.func @unknown_sizes_stay(%t: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %read = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  return %read : tensor<?xf32>
}

func.func @there_and_back(
    %part: tensor<2xf32>, %t: tensor<8xf32>, %i: index, %j: index
) -> (tensor<2xf32>, tensor<8xf32>) {
  %changed = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %read = tensor.extract_slice %changed[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %own = tensor.extract_slice %t[%j] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %same = tensor.insert_slice %own into %t[%j] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %read, %same : tensor<2xf32>, tensor<8xf32>
}

func.func @empty_slice(%nothing: tensor<0xf32>, %t: tensor<8xf32>, %i: index) -> tensor<8xf32> {
  %0 = tensor.insert_slice %nothing into %t[%i] [0] [1] : tensor<0xf32> into tensor<8xf32>
  return %0 : tensor<8xf32>
}

func.func @overwritten(%a: tensor<2xf32>, %t: tensor<8xf32>, %i: index, %b: tensor<2xf32>) -> tensor<8xf32> {
  %first = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %second = tensor.insert_slice %b into %first[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %second : tensor<8xf32>
}

func.func @of_casts(%t: tensor<8xf32>, %part: tensor<2xf32>, %i: index, %n: index) -> (tensor<2xf32>, tensor<?xf32>) {
  %erased = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %erased_part = tensor.cast %part : tensor<2xf32> to tensor<?xf32>
  %read = tensor.extract_slice %erased[%i] [2] [1] : tensor<?xf32> to tensor<2xf32>
  %written = tensor.insert_slice %erased_part into %erased[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %read, %written : tensor<2xf32>, tensor<?xf32>
}

func.func @cast_of_a_slice(%t: tensor<8xf32>, %n: index) -> tensor<4xf32> {
  %slice = tensor.extract_slice %t[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %0 = tensor.cast %slice : tensor<?xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}
