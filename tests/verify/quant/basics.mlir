!byte = !quant.uniform<i8<-127:127>:f32, 0.5:-3>
!rows = !quant.uniform<u8:f32:0, {0.5, 0.25:8}>
func.func @all(%x: f32, %t: tensor<2x?x!rows>) -> (i8, tensor<2x?xf32>, vector<2xi1>) {
  %quantized = quant.qcast %x : f32 to !byte
  %stored = quant.scast %quantized : !byte to i8
  %real = quant.dcast %t : tensor<2x?x!rows> to tensor<2x?xf32>
  %any = ub.poison : vector<2xi1>
  return %stored, %real, %any : i8, tensor<2x?xf32>, vector<2xi1>
}

// -----

func.func @wrong(%x: f64, %t: tensor<3xf32>) {
  %a = quant.qcast %x : f64 to !quant.uniform<i8:f32, 0.5> // error: type-mismatch
  %b = quant.qcast %t : tensor<3xf32> to tensor<3x!quant.uniform<i8:f32:0, {0.5, 0.25}>> // error: shape-mismatch
  %c = ub.poison : !quant.uniform<i8<5:2>:f32, 0.5> // error: invalid-type
  return
}
