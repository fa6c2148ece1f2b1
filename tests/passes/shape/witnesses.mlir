// passes: canonicalize
func.func private @make() -> (i32, f32)

func.func @constraints_that_hold(%a: !shape.shape, %scalar: tensor<0xindex>) -> !shape.witness {
  %true = arith.constant true
  %required = shape.cstr_require %true, "always holds"
  %equal = shape.cstr_eq %a, %a : !shape.shape, !shape.shape
  %with_scalar = shape.cstr_broadcastable %a, %scalar : !shape.shape, tensor<0xindex>
  %all = shape.assuming_all %required, %equal, %with_scalar
  return %all : !shape.witness
}

func.func @constraints_that_fail_stay() -> (!shape.witness, !shape.witness) {
  %two = shape.const_shape [2] : !shape.shape
  %three = shape.const_shape [3] : !shape.shape
  %equal = shape.cstr_eq %two, %three : !shape.shape, !shape.shape
  %broadcastable = shape.cstr_broadcastable %two, %three : !shape.shape, !shape.shape
  return %equal, %broadcastable : !shape.witness, !shape.witness
}

func.func @dynamic_extents_may_differ(%t: tensor<?xf32>, %u: tensor<?xf32>) -> !shape.witness {
  %a = shape.shape_of %t : tensor<?xf32> -> tensor<1xindex>
  %b = shape.shape_of %u : tensor<?xf32> -> tensor<1xindex>
  %stays = shape.cstr_broadcastable %a, %b : tensor<1xindex>, tensor<1xindex>
  return %stays : !shape.witness
}

func.func @joined_witnesses(%a: !shape.witness, %b: !shape.witness, %c: !shape.witness) -> (!shape.witness, !shape.witness, !shape.witness) {
  %fails = shape.const_witness false
  %never = shape.assuming_all %a, %fails
  %is_a = shape.assuming_all %a
  %inner = shape.assuming_all %a, %b
  %flat = shape.assuming_all %inner, %c
  return %never, %is_a, %flat : !shape.witness, !shape.witness, !shape.witness
}

func.func @implied_constraint(%a: !shape.shape, %b: !shape.shape, %c: !shape.shape) -> !shape.witness {
  %weak = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  %strong = shape.cstr_broadcastable %a, %b, %c : !shape.shape, !shape.shape, !shape.shape
  %both = shape.assuming_all %weak, %strong
  return %both : !shape.witness
}

func.func @equalities_merge_only_if_linked(%a: !shape.shape, %b: !shape.shape, %c: !shape.shape, %d: !shape.shape) -> (!shape.witness, !shape.witness) {
  %ab = shape.cstr_eq %a, %b : !shape.shape, !shape.shape
  %bc = shape.cstr_eq %b, %c : !shape.shape, !shape.shape
  %cd = shape.cstr_eq %c, %d : !shape.shape, !shape.shape
  %linked = shape.assuming_all %ab, %bc
  %apart = shape.assuming_all %ab, %cd
  return %linked, %apart : !shape.witness, !shape.witness
}

func.func @unused_result(%witness: !shape.witness) -> f32 {
  %unused, %used = shape.assuming %witness -> (i32, f32) {
    %n, %x = func.call @make() : () -> (i32, f32)
    shape.assuming_yield %n, %x : i32, f32
  }
  return %used : f32
}
