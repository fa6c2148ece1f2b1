!row = tensor<4xf32>
#unit = affine_map<(i) -> (i)>
func.func private @helper()
func.func @main(%count: i32, %scale: f32, %flag: i1) {
  %a = arith.add¦ // arith.addi
  %b = ari¦th.mulf %scale, %scale : f32 // arith
  %g = arith.mu¦lf %scale, %scale : f32 // arith.mul
  %c = arith.mulf %scale, %¦
  %d = arith.cmpi s¦, %count, %count : i32 // sl
  %e = tensor.empty() : !¦ // row
  %f = arith.constant 1 : ind¦ // index
  func.call @¦
  scf.f¦ // scf.for
  ten¦ // tensor
  cf.br ^¦
^exit:
  return
}
// -----
// Snippets fit their place.
func.func @snippets(%n: index, %x: f32, %k: i32, %t: tensor<4xf32>) -> (f32, i32) {
  %sum = arith.addf %x, %x : f32
  %f = arith.add¦ // arith.add
  %one = scf.fo¦ // scf.for
  %two:2 = scf.i¦ // scf.if
  %c = arith.con¦ // constant
  %p = arith.cmp¦ // cmpi
  %s = stablehlo.ad¦ // add
  %d = stablehlo.con¦ // constant
  %j = tosa.conc¦ // concat
  %m = memref.al¦ // alloc
  %r = call @snip¦
  ret¦ // ret
}
// -----
func.func @yields(%n: index, %x: f32, %k: i32) {
  %r = scf.for %i = %n to %n step %n iter_args(%carried = %k) -> (i32) {
    %next = arith.addi %carried, %k : i32
    %other = arith.addf %x, %x : f32
    scf.y¦ // scf.y
  }
  %s = scf.for %i = %n to %n step %n iter_args(%carried = %k) -> (i32) {
    %other = arith.addf %x, %x : f32
    scf.yield %¦
  }
  ret¦ // ret
}
// -----
// The wanted type comes first.
func.func private @callee(i64, f32) -> f16
func.func @wanted(%wide: i64, %x: f32, %flag: i1) -> (i1, i64) {
  %a = call @callee(%wide, %¦
  %b = call @callee(%wide, %x) : (¦)
  %c = call @callee(%wide, %x) : (i64, f32) -> ¦
  %d = arith.extf %x : ¦
  %e = tensor.empty() : tensor<4x¦>
  cf.br ^next(%¦
^next(%arg: f32):
  return %flag, %¦
^last:
  return %flag, %wide : ¦
}
// -----
// Optional keywords.
func.func @keywords(%n: index, %k: i32, %t: tensor<4xf32>) {
  %a = arith.addi %k, %k ¦ : i32
  %b = arith.addi %k, %k overflow<¦> : i32
  %c = scf.for %i = %n to %n step %n it¦ {
  }
  scf.if %k {
  } el¦
  %d = tensor.pad %t ¦
  return
}
// -----
// A name that is being defined gets no offers.
#old = affine_map<(i) -> (i)>
#o¦ = affine_map<(i) -> (i)>
func.func private @sum_all()
func.func @sum¦(%count: index, %co¦: index) {
  %cou¦
  scf.for %c¦ = %count to %count step %count {
  }
  %r = scf.for %i = %count to %count step %count iter_args(%c¦
  cf.br ^exit
^exit(%c¦):
^e¦
}
// -----
// Attributes, and the generic form.
func.func @attributes(%k: i32, %m: memref<4xf32>) {
  %a = memref.alloc() {¦} : memref<4xf32>
  %b = memref.load %m[] {nontemporal = ¦} : memref<4xf32>
  %c = "arith.cmpi"(%k, %k) <{pre¦}> : (i32, i32) -> i1
  %d = "arith.cmpi"(%k, %k) <{predicate = sl¦}> : (i32, i32) -> i1 // sl
  %e = "arith.addi"(%k, %k) <{overflowFlags = #¦}> : (i32, i32) -> i32
  %f = "arith.addi"(%k, %k) <{overflowFlags = #arith.overflow<n¦>}> : (i32, i32) -> i32
  %g = "arith.ad¦"(%k, %k) : (i32, i32) -> i32 // arith.add
  %h = "ari¦" // ari
  linalg.generic {indexing_maps = [], it¦} outs(%m : memref<4xf32>) {
  }
  "my.op"() {text = "ari¦"} : () -> ()
  return
}
