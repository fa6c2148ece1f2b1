func.func @valid(%t: tensor<4x?xf32>, %any: tensor<*xf32>) {
  %0 = quant.qcast %t : tensor<4x?xf32> to tensor<4x?x!quant.uniform<i8:f32:{0:2}, {{0.5}, {0.25}}>>
  %1 = quant.qcast %any : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32:3, {0.5, 0.25}>>
  return
}

// -----

func.func @other_shape(%t: tensor<4x!quant.uniform<i8:f32, 0.5>>) {
  %0 = quant.dcast %t : tensor<4x!quant.uniform<i8:f32, 0.5>> to tensor<?xf32> // error: shape-mismatch
  return
}

// -----

func.func @nothing_quantized(%n: i8) {
  %0 = quant.scast %n : i8 to i8 // error: type-mismatch
  return
}

// -----

func.func @other_storage(%n: i16) {
  %0 = quant.scast %n : i16 to !quant.uniform<i8:f32, 0.5> // error: type-mismatch
  return
}

// -----

func.func @axis_of_a_scalar(%x: f32) {
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32:0, {0.5}> // error: type-constraint
  return
}

// -----

func.func @axis_beyond_the_rank(%t: tensor<1xf32>) {
  %0 = quant.qcast %t : tensor<1xf32> to tensor<1x!quant.uniform<i8:f32:1, {0.5}>> // error: shape-mismatch
  return
}

// -----

func.func @blocks_without_a_rank(%t: tensor<*xf32>) {
  %0 = quant.qcast %t : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32:{0:2}, {0.5}>> // error: type-constraint
  return
}

// -----

func.func @blocks_that_do_not_divide(%t: tensor<3xf32>) {
  %0 = quant.qcast %t : tensor<3xf32> to tensor<3x!quant.uniform<i8:f32:{0:2}, {0.5}>> // error: shape-mismatch
  return
}

// -----

func.func @too_few_scales(%t: tensor<4xf32>) {
  %0 = quant.qcast %t : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32:{0:2}, {0.5}>> // error: shape-mismatch
  return
}
