// passes: canonicalize
func.func @repeated_and_empty_shapes(%a: !shape.shape, %b: !shape.shape) -> (!shape.shape, !shape.shape) {
  %scalar = shape.const_shape [] : !shape.shape
  %two = shape.broadcast %a, %b, %a : !shape.shape, !shape.shape, !shape.shape -> !shape.shape
  %is_a = shape.broadcast %a, %scalar : !shape.shape, !shape.shape -> !shape.shape
  return %two, %is_a : !shape.shape, !shape.shape
}

func.func @only_empty_shapes(%a: tensor<0xindex>, %b: tensor<0xindex>) -> tensor<0xindex> {
  %scalar = shape.broadcast %a, %b : tensor<0xindex>, tensor<0xindex> -> tensor<0xindex>
  return %scalar : tensor<0xindex>
}

func.func @one_shape_of_another_type(%a: tensor<2xindex>) -> !shape.shape {
  %converted = shape.broadcast %a : tensor<2xindex> -> !shape.shape
  return %converted : !shape.shape
}

func.func @constants_merge(%a: !shape.shape) -> !shape.shape {
  %column = shape.const_shape [4, 1] : !shape.shape
  %row = shape.const_shape [5] : !shape.shape
  %all = shape.broadcast %column, %a, %row : !shape.shape, !shape.shape, !shape.shape -> !shape.shape
  return %all : !shape.shape
}

func.func @rank_is_known(%a: tensor<2xindex>, %b: tensor<3xindex>) -> tensor<?xindex> {
  %any = tensor.cast %a : tensor<2xindex> to tensor<?xindex>
  %both = shape.broadcast %any, %b : tensor<?xindex>, tensor<3xindex> -> tensor<?xindex>
  return %both : tensor<?xindex>
}
