func.func @parts() {
  %list = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %shape = arith.constant dense<[2, 2]> : tensor<2xi32>
  %odd_ones = tensor.extract_slice %list[0] [2] [2] : tensor<4xi8> to tensor<2xi8>
  %square = tensor.reshape %list(%shape) : (tensor<4xi8>, tensor<2xi32>) -> tensor<2x2xi8>
  return
}
