// passes: fold
func.func @each_gives_its_operand(%x: tensor<2x2xi8>, %other: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %zero = stablehlo.constant dense<0> : tensor<2x2xi8>
  %one = stablehlo.constant dense<1> : tensor<2x2xi8>
  %true = stablehlo.constant dense<true> : tensor<i1>
  %0 = stablehlo.convert %x : tensor<2x2xi8>
  %1 = stablehlo.multiply %one, %0 : tensor<2x2xi8>
  %2 = stablehlo.xor %1, %zero : tensor<2x2xi8>
  %3 = stablehlo.select %true, %2, %other : tensor<i1>, tensor<2x2xi8>
  %4 = stablehlo.reshape %3 : (tensor<2x2xi8>) -> tensor<2x2xi8>
  %5 = stablehlo.transpose %4, dims = [0, 1] : (tensor<2x2xi8>) -> tensor<2x2xi8>
  %6 = stablehlo.broadcast_in_dim %5, dims = [0, 1] : (tensor<2x2xi8>) -> tensor<2x2xi8>
  %7 = stablehlo.concatenate %6, dim = 0 : (tensor<2x2xi8>) -> tensor<2x2xi8>
  %8 = stablehlo.tuple %other, %7 : tuple<tensor<2x2xi8>, tensor<2x2xi8>>
  %9 = stablehlo.get_tuple_element %8[1] : (tuple<tensor<2x2xi8>, tensor<2x2xi8>>) -> tensor<2x2xi8>
  return %9 : tensor<2x2xi8>
}

func.func @each_stays(%x: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %zero = stablehlo.constant dense<0> : tensor<2x2xi8>
  %0 = stablehlo.subtract %zero, %x : tensor<2x2xi8>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<2x2xi8>) -> tensor<2x2xi8>
  %2 = stablehlo.broadcast_in_dim %1, dims = [1, 0] : (tensor<2x2xi8>) -> tensor<2x2xi8>
  return %2 : tensor<2x2xi8>
}
