func.func @movement(%square: tensor<2x2xi8>) {
  %one = arith.constant 1 : i8
  %pair = arith.constant dense<[1, 2]> : tensor<2xi8>
  %ones = linalg.fill ins(%one : i8) outs(%square : tensor<2x2xi8>) -> tensor<2x2xi8>
  %rows = linalg.broadcast ins(%pair : tensor<2xi8>) outs(%square : tensor<2x2xi8>) dimensions = [0]
  %columns = linalg.transpose ins(%rows : tensor<2x2xi8>) outs(%square : tensor<2x2xi8>) permutation = [1, 0]
  return
}
