// passes: canonicalize
func.func @elements(%x: f32, %y: f32, %n: index) -> (f32, index, tensor<?x?xf32>) {
  %one = arith.constant 1 : index
  %pair = tensor.from_elements %x, %y : tensor<2xf32>
  %second = tensor.extract %pair[%one] : tensor<2xf32>
  %empty = tensor.empty(%one, %n) : tensor<?x?xf32>
  %columns = tensor.dim %empty, %one : tensor<?x?xf32>
  return %second, %columns, %empty : f32, index, tensor<?x?xf32>
}

func.func @rank_reductions_keep_their_dims(%t: tensor<4x4x4xi8>, %part: tensor<?x1xi8>) -> (tensor<?x2xi8>, tensor<4x4x4xi8>) {
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %read = tensor.extract_slice %t[0, 0, 0] [1, %one, 2] [1, 1, 1] : tensor<4x4x4xi8> to tensor<?x2xi8>
  %written = tensor.insert_slice %part into %t[0, 0, 0] [1, %three, 1] [1, 1, 1] : tensor<?x1xi8> into tensor<4x4x4xi8>
  return %read, %written : tensor<?x2xi8>, tensor<4x4x4xi8>
}

func.func @reshapes(%t: tensor<2x3x4xi8>, %unit: tensor<1x1xi8>) -> (tensor<6x4xi8>, tensor<1x1x1xi8>) {
  %flat = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x4xi8> into tensor<24xi8>
  %rows = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] : tensor<24xi8> into tensor<6x4xi8>
  %scalar = tensor.collapse_shape %unit [] : tensor<1x1xi8> into tensor<i8>
  %cube = tensor.expand_shape %scalar [] output_shape [1, 1, 1] : tensor<i8> into tensor<1x1x1xi8>
  return %rows, %cube : tensor<6x4xi8>, tensor<1x1x1xi8>
}
