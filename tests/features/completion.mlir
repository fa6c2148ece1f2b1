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
