builtin.module attributes {flag} { // error: invalid-attribute
}

// -----

func.func @cast_without_results(%n: i32) {
  "builtin.unrealized_conversion_cast"(%n) : (i32) -> () // error: arity
  return
}
