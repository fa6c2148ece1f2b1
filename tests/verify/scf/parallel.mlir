func.func @valid(%n: index) {
  scf.forall (%i, %j) = (1, %n) to (%n, 8) step (2, %n) {
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>, #gpu.mask<15>]}
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  }
  return
}

// -----

func.func @too_few_upper_bounds(%n: index) {
  scf.parallel (%i, %j) = (%n, %n) to (%n) step (%n, %n) { // error: arity
  }
  return
}

// -----

func.func @no_counters() {
  scf.parallel () = () to () step () { // error: arity
  }
  return
}

// -----

func.func @zero_step(%n: index) {
  %zero = arith.constant 0 : index
  scf.parallel (%i) = (%n) to (%n) step (%zero) { // error: invalid-op
  }
  return
}

// -----

func.func @result_without_init(%n: index) {
  %0 = "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({ // error: signature
^body(%i: index):
    scf.reduce
  }) : (index, index, index) -> f32
  return
}

// -----

func.func @value_without_a_reduction(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) // error: arity
  }
  return
}

// -----

func.func @reduction_gives_another_type(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^combine(%a: f32, %b: f32):
      scf.reduce.return %n : index // error: signature
    }
  }
  return
}

// -----

func.func @too_few_steps() {
  scf.forall (%i, %j) = (0, 0) to (4, 4) step (1) { // error: arity
  }
  return
}

// -----

func.func @too_short_mapping() {
  scf.forall (%i, %j) in (4, 4) {} {mapping = [#gpu.thread<x>]} // error: invalid-attribute
  return
}

// -----

func.func @two_masks() {
  scf.forall (%i) in (4) {} {mapping = [#gpu.thread<linear_dim_0>, #gpu.mask<1>, #gpu.mask<2>]} // error: invalid-attribute
  return
}

// -----

func.func @op_that_combines_nothing() {
  scf.forall (%i) in (4) {
    scf.forall.in_parallel { // error: placement
      %0 = arith.addi %i, %i : index
    }
  }
  return
}

// -----

func.func @write_to_a_tensor_that_is_not_shared(%t: tensor<4xf32>, %part: tensor<1xf32>) {
  %0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %t[%i] [1] [1] : tensor<1xf32> into tensor<4xf32> // error: invalid-op
    }
  }
  return
}

// -----

func.func @output_without_a_result(%t: tensor<4xf32>) {
  "scf.forall"(%t) <{ // error: type-mismatch
    staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>,
    operandSegmentSizes = array<i32: 0, 0, 0, 1>
  }> ({
  ^body(%i: index, %out: tensor<4xf32>):
    scf.forall.in_parallel {}
  }) : (tensor<4xf32>) -> ()
  return
}
