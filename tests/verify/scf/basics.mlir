func.func @all(%n: index, %flag: i1, %x: f32, %t: tensor<8xf32>, %part: tensor<1xf32>) -> (f32, f32, tensor<8xf32>) {
  %sum = scf.for %i = %n to %n step %n iter_args(%partial = %x) -> f32 {
    %next = scf.if %flag -> f32 {
      scf.yield %x : f32
    } else {
      scf.yield %partial : f32
    }
    scf.yield %next : f32
  }
  %last = scf.while (%before = %sum) : (f32) -> f32 {
    scf.condition(%flag) %before : f32
  } do {
  ^bb0(%after: f32):
    scf.yield %after : f32
  }
  %total = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %both = arith.addf %a, %b : f32
      scf.reduce.return %both : f32
    }
  }
  %filled = scf.forall (%i) in (8) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  %case = scf.index_switch %n -> f32
  case 2 {
    scf.yield %last : f32
  }
  default {
    scf.yield %x : f32
  }
  return %case, %total, %filled : f32, f32, tensor<8xf32>
}

// -----

func.func @wrong(%n: index, %flag: i1, %x: f32) {
  %a = scf.for %i = %n to %n step %n iter_args(%partial = %x) -> f32 { // error: signature
    scf.yield %i : index
  }
  %b = scf.if %flag -> f32 { // error: region
    scf.yield %x : f32
  }
  scf.condition(%flag) // error: placement
}
