func.func @valid(%x: tensor<2xf32>, %token: !stablehlo.token) {
  %0 = "stablehlo.send"(%x, %token) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true} : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
  %1:2 = "stablehlo.recv"(%token) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>} : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
  %2:2 = "stablehlo.infeed"(%token) {layout = [[0]]} : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
  %3 = "stablehlo.async_start"(%x) ({
  ^bb0(%a: tensor<2xf32>):
    %shared = "stablehlo.collective_broadcast"(%a) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
    stablehlo.return %shared : tensor<2xf32>
  }) : (tensor<2xf32>) -> !stablehlo.future<tensor<2xf32>>
  %4 = "stablehlo.async_done"(%3) : (!stablehlo.future<tensor<2xf32>>) -> tensor<2xf32>
  return
}

// -----

func.func @invalid(%x: tensor<2xf32>, %token: !stablehlo.token, %future: !stablehlo.future<tensor<2xf32>>) {
  %0 = "stablehlo.send"(%x, %token) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>} : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token // error: invalid-attribute
  %1:2 = "stablehlo.recv"(%token) {channel_handle = #stablehlo.channel_handle<handle = 1, type = 2>, is_host_transfer = true} : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token) // error: invalid-attribute
  %2 = "stablehlo.infeed"(%token) : (!stablehlo.token) -> tensor<2xf32> // error: type-constraint
  %3:2 = "stablehlo.infeed"(%token) {layout = [0]} : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token) // error: invalid-attribute
  %4 = "stablehlo.async_start"(%x) ({ // error: signature
  ^bb0(%a: tensor<2xf32>):
    %shared = "stablehlo.collective_broadcast"(%a) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
    stablehlo.return %shared : tensor<2xf32>
  }) : (tensor<2xf32>) -> !stablehlo.future<tensor<3xf32>>
  %5 = "stablehlo.async_done"(%future) : (!stablehlo.future<tensor<2xf32>>) -> tensor<3xf32> // error: signature
  return
}
