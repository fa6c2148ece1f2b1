!halves = !quant.uniform<i8<-8:7>:f32, 0.5:1>
!by_row = !quant.uniform<u8:f32:0, {1.0, 10.0}>

func.func @casts() {
  %values = arith.constant dense<[0.75, -1.0, 100.0]> : tensor<3xf32>
  %stored = quant.qcast %values : tensor<3xf32> to tensor<3x!halves>
  %rounded = quant.dcast %stored : tensor<3x!halves> to tensor<3xf32>
  %integers = quant.scast %stored : tensor<3x!halves> to tensor<3xi8>
  %rows = arith.constant dense<[[200.0], [200.0]]> : tensor<2x1xf32>
  %row_steps = stablehlo.uniform_quantize %rows : (tensor<2x1xf32>) -> tensor<2x1x!by_row>
  %same_rows = stablehlo.uniform_dequantize %row_steps : (tensor<2x1x!by_row>) -> tensor<2x1xf32>
  return
}
