func.func @all(%flag: i1, %n: i32) -> i32 {
  cf.assert %flag, "the flag must be set"
  cf.cond_br %flag weights([9, 1]), ^pick, ^done(%n : i32)
^pick:
  cf.switch %n : i32, [default: ^done(%n : i32), -1: ^pick, 4: ^again]
^again:
  cf.br ^pick
^done(%result: i32):
  return %result : i32
}

// -----

func.func @wrong(%flag: i1, %x: f32) -> f32 {
  cf.cond_br %flag, ^left, ^join(%x : f32) // error: signature
^left:
  %twice = arith.addf %x, %x : f32
  cf.br ^join // error: signature
^join(%n: i32):
  return %twice : f32 // error: dominance
}
