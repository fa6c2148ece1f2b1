func.func @constants(%x: tensor<2xf32>) -> tensor<2xf32> {
  %dense = onnx.Constant dense<[1.0, 2.0]> : tensor<2xf32>
  %number = onnx.Constant {value_int = 3 : si64} : tensor<i64>
  %loops:2 = krnl.define_loops 2
  %sum = "onnx.Add"(%x, %dense) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %sum : tensor<2xf32>
}
