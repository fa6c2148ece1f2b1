func.func @signed_constant() {
  %0 = arith.constant 1 : si32 // error: type-constraint
  return
}

// -----

func.func @string_constant() {
  %0 = arith.constant "one" : i32 // error: invalid-attribute
  return
}

// -----

func.func @scalable_constant_with_different_elements() {
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi32> // error: invalid-attribute
  return
}
