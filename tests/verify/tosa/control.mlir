tosa.variable @state : tensor<2xf32>

func.func @variables(%n: tensor<2xi32>) {
  %0 = tosa.variable_read @state : tensor<2xf32>
  %1 = tosa.variable_read @missing : tensor<2xf32> // error: undefined-symbol
  tosa.variable_write @state, %n : tensor<2xi32> // error: type-mismatch
  return
}

func.func @regions(%x: tensor<2xf32>, %flag: tensor<i1>, %flags: tensor<2xi1>) {
  %0 = tosa.cond_if %flag : tensor<i1> -> tensor<3xf32> { // error: signature
    tosa.yield %x : tensor<2xf32>
  } else {
    tosa.yield %x : tensor<2xf32>
  }
  %1 = tosa.while_loop (%carried = %x) : (tensor<2xf32>) -> tensor<2xf32> {
    tosa.yield %flag : tensor<i1>
  } do {
  ^bb0(%carried: tensor<2xf32>):
    tosa.yield %carried : tensor<2xf32>
  }
  %2 = tosa.while_loop (%carried = %x) : (tensor<2xf32>) -> tensor<2xf32> { // error: signature
    tosa.yield %flag, %flag : tensor<i1>, tensor<i1>
  } do {
  ^bb0(%carried: tensor<2xf32>):
    tosa.yield %carried : tensor<2xf32>
  }
  %3 = tosa.while_loop (%carried = %x) : (tensor<2xf32>) -> tensor<2xf32> { // error: type-constraint
    tosa.yield %flags : tensor<2xi1>
  } do {
  ^bb0(%carried: tensor<2xf32>):
    tosa.yield %carried : tensor<2xf32>
  }
  return
}
