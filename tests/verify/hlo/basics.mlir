func.func @forms(%x: tensor<2x3xf32>, %i: tensor<i32>, %image: tensor<1x8x8x4xf32>, %kernel: tensor<3x3x2x6xf32>) {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sum = stablehlo.add %x, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  %less = stablehlo.compare LT, %x, %x, FLOAT : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %chosen = stablehlo.select %less, %x, %x : tensor<2x3xi1>, tensor<2x3xf32>
  %pair = stablehlo.complex %x, %x : tensor<2x3xcomplex<f32>>
  %coarse = stablehlo.reduce_precision %x, format = e5m2 : tensor<2x3xf32>
  %part = stablehlo.slice %x [0:1, 0:3:2] : (tensor<2x3xf32>) -> tensor<1x2xf32>
  %wide = stablehlo.pad %x, %zero, low = [0, -1], high = [1, 0], interior = [0, 2] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3x6xf32>
  %both = stablehlo.concatenate %x, %x, dim = 0 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  %bounded = stablehlo.set_dimension_size %x, %i, dim = 1 : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x?xf32, #stablehlo.bounds<?, 3>>
  %gram = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1], precision = [HIGH, HIGH] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  %features = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {stride = [2, 1], pad = [[1, 1], [0, 0]], rhs_dilate = [1, 2], reverse = [false, true]}
      {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x8x8x4xf32>, tensor<3x3x2x6xf32>) -> tensor<1x4x4x6xf32>
  %rows = stablehlo.reduce(%x init: %zero) applies stablehlo.maximum across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %columns = stablehlo.reduce(%x init: %zero) across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
   reducer(%so_far: tensor<f32>, %next: tensor<f32>) {
    %step = stablehlo.subtract %so_far, %next : tensor<f32>
    stablehlo.return %step : tensor<f32>
  }
  %last = stablehlo.while(%n = %i) : tensor<i32> cond {
    %goes_on = stablehlo.compare NE, %n, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %goes_on : tensor<i1>
  } do {
    stablehlo.return %n : tensor<i32>
  }
  %tuple = stablehlo.tuple %x, %i : tuple<tensor<2x3xf32>, tensor<i32>>
  %member = stablehlo.get_tuple_element %tuple[1] : (tuple<tensor<2x3xf32>, tensor<i32>>) -> tensor<i32>
  %outside = stablehlo.custom_call @blur(%x) : (tensor<2x3xf32>) -> tensor<f32>
  %top, %places = chlo.top_k(%x, k = 2) : tensor<2x3xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)
  %shifted = chlo.broadcast_add %x, %columns : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %same = mhlo.multiply %x, %x : tensor<2x3xf32>
  return
}

// -----

func.func @shapes(%x: tensor<2x3xf32>, %y: tensor<2x3xf64>, %zero: tensor<f32>, %rows: tensor<5x1xi32>) {
  %0 = stablehlo.add %x, %y : (tensor<2x3xf32>, tensor<2x3xf64>) -> tensor<2x3xf32> // error: type-mismatch
  %1 = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<2x3xf32> // error: shape-mismatch
  %2 = stablehlo.transpose %x, dims = [1, 1] : (tensor<2x3xf32>) -> tensor<3x3xf32> // error: shape-mismatch
  %3 = stablehlo.reshape %x : (tensor<2x3xf32>) -> tensor<5xf32> // error: shape-mismatch
  %4 = stablehlo.slice %x [0:3, 0:1] : (tensor<2x3xf32>) -> tensor<3x1xf32> // error: shape-mismatch
  %5 = stablehlo.broadcast_in_dim %x, dims = [0, 1] : (tensor<2x3xf32>) -> tensor<4x3xf32> // error: shape-mismatch
  %6 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32> // error: shape-mismatch
  %7 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [2] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32> // error: shape-mismatch
  %8 = stablehlo.reduce(%x init: %zero) applies stablehlo.divide across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32> // error: syntax
  %9 = "stablehlo.gather"(%x, %rows) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>} : (tensor<2x3xf32>, tensor<5x1xi32>) -> tensor<5x2xf32> // error: shape-mismatch
  %10 = stablehlo.bitcast_convert %y : (tensor<2x3xf64>) -> tensor<2x3xf32> // error: shape-mismatch
  %11 = stablehlo.not %x : tensor<2x3xf32> // error: type-constraint
  %12 = chlo.broadcast_add %x, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<3xf32> // error: shape-mismatch
  %13 = "stablehlo.collective_permute"(%x) {source_target_pairs = dense<[[0, 1], [0, 2]]> : tensor<2x2xi64>} : (tensor<2x3xf32>) -> tensor<2x3xf32> // error: invalid-attribute
  %14 = stablehlo.composite "image.blur" %x {decomposition = @missing} : (tensor<2x3xf32>) -> tensor<2x3xf32> // error: undefined-symbol
  return
}

func.func @regions(%x: tensor<4xf32>, %flag: tensor<i1>) {
  %0 = "stablehlo.if"(%flag) ({ // error: signature
    stablehlo.return %x : tensor<4xf32>
  }, {
    stablehlo.return %flag : tensor<i1>
  }) : (tensor<i1>) -> tensor<4xf32>
  %1 = stablehlo.while(%v = %x) : tensor<4xf32> cond { // error: signature
    stablehlo.return %v : tensor<4xf32>
  } do {
    stablehlo.return %v : tensor<4xf32>
  }
  return
}

func.func @hidden(%x: tensor<2x3xf32>, %y: tensor<4x5xf32>) {
  %open = stablehlo.negate %x : (tensor<2x3xf32>) -> tensor<?x?xf32>
  %0 = stablehlo.dot_general %open, %y, contracting_dims = [1] x [0] : (tensor<?x?xf32>, tensor<4x5xf32>) -> tensor<?x5xf32> // warning: hidden-mismatch
  return
}
// -----
func.func @comparison_types(%signed: tensor<i8>, %unsigned: tensor<ui8>, %flag: tensor<i1>, %float: tensor<f16>) {
  %0 = stablehlo.compare GT, %signed, %signed, SIGNED : (tensor<i8>, tensor<i8>) -> tensor<i1>
  %1 = stablehlo.compare GT, %flag, %flag, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
  %2 = stablehlo.compare GT, %float, %float, TOTALORDER : (tensor<f16>, tensor<f16>) -> tensor<i1>
  %3 = stablehlo.compare GT, %unsigned, %unsigned, SIGNED : (tensor<ui8>, tensor<ui8>) -> tensor<i1> // warning: contradiction
  %4 = stablehlo.compare GT, %signed, %signed, FLOAT : (tensor<i8>, tensor<i8>) -> tensor<i1> // warning: contradiction
  %5 = chlo.broadcast_compare %signed, %signed {comparison_direction = #chlo<comparison_direction GT>, compare_type = #chlo<comparison_type FLOAT>} : (tensor<i8>, tensor<i8>) -> tensor<i1> // warning: contradiction
  return
}
