func.func @grown(%n: index) -> (tensor<?xf32>, index) {
  %one = arith.constant 1 : index
  %more = arith.addi %n, %one : index
  %tensor = tensor.empty(%more) : tensor<?xf32>
  return %tensor, %more : tensor<?xf32>, index
}

func.func @caller(%length: index) {
  %returned, %size = call @grown(%length) : (index) -> (tensor<?xf32>, index)
  %built = tensor.empty(%size) : tensor<?xf32>
  return
}
