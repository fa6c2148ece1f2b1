// passes: canonicalize
func.func @made_of_constants(%n: index) -> (tensor<2xi8>, tensor<3xi8>, tensor<?xi8>) {
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  %pair = tensor.from_elements %one, %two : tensor<2xi8>
  %ones = tensor.splat %one : tensor<3xi8>
  %unknown_length_stays = tensor.splat %one[%n] : tensor<?xi8>
  return %pair, %ones, %unknown_length_stays : tensor<2xi8>, tensor<3xi8>, tensor<?xi8>
}

func.func @elements(%i: index) -> (i8, tensor<4xi8>) {
  %c1 = arith.constant 1 : index
  %list = arith.constant dense<[1, 2]> : tensor<2xi8>
  %sevens = arith.constant dense<7> : tensor<4xi8>
  %second = tensor.extract %list[%c1] : tensor<2xi8>
  %anywhere = tensor.extract %sevens[%i] : tensor<4xi8>
  %unchanged = tensor.insert %anywhere into %sevens[%i] : tensor<4xi8>
  return %second, %unchanged : i8, tensor<4xi8>
}

func.func @parts_of_a_splat(
    %i: index, %at: tensor<3x1xindex>, %shape: tensor<2xi32>
) -> (tensor<2xi8>, tensor<3xi8>, tensor<2x2xi8>, tensor<4x1xi8>) {
  %sevens = arith.constant dense<7> : tensor<4xi8>
  %slice = tensor.extract_slice %sevens[%i] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %gathered = tensor.gather %sevens[%at] gather_dims([0]) : (tensor<4xi8>, tensor<3x1xindex>) -> tensor<3xi8>
  %square = tensor.reshape %sevens(%shape) : (tensor<4xi8>, tensor<2xi32>) -> tensor<2x2xi8>
  %column = tensor.expand_shape %sevens [[0, 1]] output_shape [4, 1] : tensor<4xi8> into tensor<4x1xi8>
  return %slice, %gathered, %square, %column : tensor<2xi8>, tensor<3xi8>, tensor<2x2xi8>, tensor<4x1xi8>
}
