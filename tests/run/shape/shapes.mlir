func.func @shapes() {
  %c1 = arith.constant 1 : index
  %values = arith.constant dense<0> : tensor<2x3xi8>
  %open = tensor.cast %values : tensor<2x3xi8> to tensor<*xi8>
  %shape = shape.shape_of %open : tensor<*xi8> -> !shape.shape
  %other = shape.const_shape [4, 1] : !shape.shape
  %columns = shape.dim %open, %c1 : tensor<*xi8>, index -> index
  %larger = shape.max %shape, %other : !shape.shape, !shape.shape -> !shape.shape
  %smaller = shape.min %shape, %other : !shape.shape, !shape.shape -> !shape.shape
  %alone = shape.broadcast %shape : !shape.shape -> !shape.shape
  %shown = "shape.debug_print"(%shape) : (!shape.shape) -> !shape.shape
  %same = shape.meet %shape, %shown : !shape.shape, !shape.shape -> !shape.shape
  %one = shape.const_size 1
  %count = shape.reduce(%shape, %one) : !shape.shape -> !shape.size {
  ^bb0(%dim: index, %extent: !shape.size, %total: !shape.size):
    %product = shape.mul %total, %extent : !shape.size, !shape.size -> !shape.size
    shape.yield %product : !shape.size
  }
  %holds = shape.cstr_eq %shape, %same : !shape.shape, !shape.shape
  %assumed = shape.assuming %holds -> index {
    shape.assuming_yield %columns : index
  }
  %fails = shape.cstr_broadcastable %shape, %other : !shape.shape, !shape.shape
  return
}
