module attributes {shape.lib = @functions} {
  shape.function_library @functions {
    shape.func @same(%operand: !shape.value_shape) -> !shape.shape {
      %shape = shape.shape_of %operand : !shape.value_shape -> !shape.shape
      shape.return %shape : !shape.shape
    }
  } mapping {math.exp = @same}
}

// -----

func.func private @no_symbol_table() attributes {shape.lib = @functions} // error: invalid-attribute

// -----

module attributes {shape.lib = @no_library} { // error: undefined-symbol
  func.func private @no_library()
}

// -----

module attributes {shape.lib = [@first, @second]} { // error: invalid-attribute
  shape.function_library @first {
    shape.func private @same(!shape.value_shape) -> !shape.shape
  } mapping {math.exp = @same}
  shape.function_library @second {
    shape.func private @same(!shape.value_shape) -> !shape.shape
  } mapping {math.exp = @same}
}
