func.func @valid(%n: index, %x: f32) {
  %0 = affine.for %i = -4 to min affine_map<(i) -> (i, 8)>(%n) iter_args(%partial = %x) -> f32 {
    affine.yield %partial : f32
  } {my.tag}
  affine.parallel (%i, %j) = (max(%n, 0), %n) to (8, %n + symbol(%n)) step (2, 1) {
  }
  return
}

// -----

func.func @several_results_without_min(%n: index) {
  affine.for %i = 0 to affine_map<(i) -> (i, 8)>(%n) { // error: syntax
  }
  return
}

// -----

func.func @string_as_a_bound() {
  affine.for %i = 0 to "eight" { // error: syntax
  }
  return
}

// -----

func.func @bound_without_a_result() {
  affine.for %i = 0 to affine_map<() -> ()>() { // error: invalid-attribute
  }
  return
}

// -----

func.func @negative_step() {
  affine.for %i = 0 to 8 step -1 { // error: invalid-attribute
  }
  return
}

// -----

func.func @map_as_a_condition(%n: index) {
  affine.if affine_map<(i) -> (i)>(%n) { // error: invalid-attribute
  }
  return
}

// -----

func.func @variable_step(%n: index) {
  affine.parallel (%i) = (0) to (8) step (%n) { // error: invalid-attribute
  }
  return
}

// -----

func.func @too_few_bounds() {
  affine.parallel (%i, %j) = (0) to (8, 8) { // error: arity
  }
  return
}

// -----

func.func @bound_without_results() {
  "affine.parallel"() <{ // error: invalid-attribute
    lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<0> : tensor<1xi32>,
    upperBoundsMap = affine_map<() -> (4)>, upperBoundsGroups = dense<1> : tensor<1xi32>,
    reductions = [], steps = [1]
  }> ({
^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @unknown_reduction(%x: f32) {
  %0 = affine.parallel (%i) = (0) to (8) reduce ("sum") -> f32 { // error: syntax
    affine.yield %x : f32
  }
  return
}

// -----

func.func @result_without_a_reduction(%x: f32) {
  %0 = affine.parallel (%i) = (0) to (8) -> f32 { // error: arity
    affine.yield %x : f32
  }
  return
}

// -----

func.func @yield_in_a_function() {
  affine.yield // error: placement
^unreachable:
  return
}

// -----

func.func @yield_of_another_type(%x: f32) {
  %0 = affine.for %i = 0 to 8 iter_args(%partial = %x) -> f32 {
    affine.yield %i : index // error: signature
  }
  return
}
