func.func private @double(%x: tensor<i32>) -> tensor<i32> {
  %sum = stablehlo.add %x, %x : tensor<i32>
  return %sum : tensor<i32>
}

func.func @control_flow() {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %ten = stablehlo.constant dense<10> : tensor<i32>
  %power = stablehlo.while(%value = %one) : tensor<i32> cond {
    %is_small = stablehlo.compare LT, %value, %ten : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %is_small : tensor<i1>
  } do {
    %doubled = stablehlo.composite "own.double" %value {decomposition = @double} : (tensor<i32>) -> tensor<i32>
    stablehlo.return %doubled : tensor<i32>
  }
  %is_ten = stablehlo.compare EQ, %power, %ten : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %chosen = "stablehlo.if"(%is_ten) ({
    stablehlo.return %one : tensor<i32>
  }, {
    stablehlo.return %ten : tensor<i32>
  }) : (tensor<i1>) -> tensor<i32>
  %default = "stablehlo.case"(%ten) ({
    stablehlo.return %one : tensor<i32>
  }, {
    stablehlo.return %power : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  %replica = stablehlo.replica_id : tensor<ui32>
  %partition = stablehlo.partition_id : tensor<ui32>
  %token = stablehlo.create_token : !stablehlo.token
  %later = stablehlo.after_all %token : !stablehlo.token
  %pair = stablehlo.tuple %one, %power : tuple<tensor<i32>, tensor<i32>>
  %second = stablehlo.get_tuple_element %pair[1] : (tuple<tensor<i32>, tensor<i32>>) -> tensor<i32>
  %guarded = stablehlo.optimization_barrier %second : tensor<i32>
  stablehlo.custom_call @shape_assertion(%is_ten, %power) {error_message = "b must be 10, but is {0}"} : (tensor<i1>, tensor<i32>) -> ()
  return
}

func.func @bodies() {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %a = stablehlo.constant dense<[[3, 1, 2], [4, 6, 5]]> : tensor<2x3xi32>
  %sums = stablehlo.reduce(%a init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
  %in_order = stablehlo.reduce(%a init: %zero) across dimensions = [0] : (tensor<2x3xi32>, tensor<i32>) -> tensor<3xi32>
  reducer(%total: tensor<i32>, %next: tensor<i32>) {
    %difference = stablehlo.subtract %total, %next : tensor<i32>
    stablehlo.return %difference : tensor<i32>
  }
  %running = "stablehlo.reduce_window"(%a, %zero) <{window_dimensions = array<i64: 1, 3>, padding = dense<[[0, 0], [2, 0]]> : tensor<2x2xi64>}> ({
  ^bb0(%left: tensor<i32>, %right: tensor<i32>):
    %sum = stablehlo.add %left, %right : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
  %columns = stablehlo.iota dim = 1 : tensor<2x3xi32>
  %sorted:2 = "stablehlo.sort"(%a, %columns) <{dimension = 1 : i64, is_stable = true}> ({
  ^bb0(%left: tensor<i32>, %right: tensor<i32>, %i: tensor<i32>, %j: tensor<i32>):
    %is_less = stablehlo.compare LT, %left, %right : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %is_less : tensor<i1>
  }) : (tensor<2x3xi32>, tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>)
  %mapped = "stablehlo.map"(%a, %columns) <{dimensions = array<i64: 0, 1>}> ({
  ^bb0(%left: tensor<i32>, %right: tensor<i32>):
    %difference = stablehlo.subtract %left, %right : tensor<i32>
    stablehlo.return %difference : tensor<i32>
  }) : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %places = stablehlo.constant dense<[[0, 1], [0, 1], [7, 0]]> : tensor<3x2xi32>
  %scattered = "stablehlo.scatter"(%a, %places, %in_order) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1], index_vector_dim = 1>}> ({
  ^bb0(%left: tensor<i32>, %right: tensor<i32>):
    %sum = stablehlo.add %left, %right : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<2x3xi32>, tensor<3x2xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  %gradient = stablehlo.constant dense<[[10], [20]]> : tensor<2x1xi32>
  %at_largest = "stablehlo.select_and_scatter"(%a, %gradient, %zero) <{window_dimensions = array<i64: 1, 3>}> ({
  ^bb0(%left: tensor<i32>, %right: tensor<i32>):
    %is_larger = stablehlo.compare GE, %left, %right : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %is_larger : tensor<i1>
  }, {
  ^bb0(%left: tensor<i32>, %right: tensor<i32>):
    %sum = stablehlo.add %left, %right : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<2x3xi32>, tensor<2x1xi32>, tensor<i32>) -> tensor<2x3xi32>
  return
}
