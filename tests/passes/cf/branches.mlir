// passes: canonicalize
func.func private @report(i32)
func.func private @test(i1)

func.func @assertions(%flag: i1) {
  %true = arith.constant true
  cf.assert %true, "always holds"
  cf.assert %flag, "may fail"
  return
}

func.func @constant_condition(%a: i32, %b: i32) {
  %false = arith.constant false
  cf.cond_br %false, ^never, ^always
^never:
  call @report(%a) : (i32) -> ()
  return
^always:
  call @report(%b) : (i32) -> ()
  return
}

func.func @tested_twice(%flag: i1, %a: i32, %b: i32) {
  cf.cond_br %flag, ^again, ^done
^again:
  call @test(%flag) : (i1) -> ()
  cf.cond_br %flag, ^done, ^never
^never:
  call @report(%b) : (i32) -> ()
  cf.br ^done
^done:
  return
}

func.func @known_in_the_successors(%flag: i1) {
  cf.cond_br %flag, ^yes, ^no
^yes:
  call @test(%flag) : (i1) -> ()
  return
^no:
  call @test(%flag) : (i1) -> ()
  return
}

func.func @dead_end(%flag: i1, %a: i32) {
  cf.cond_br %flag, ^impossible, ^possible
^impossible:
  ub.unreachable
^possible:
  call @report(%a) : (i32) -> ()
  return
}

func.func @one_successor(%flag: i1, %a: i32, %b: i32) {
  cf.cond_br %flag, ^join(%a : i32), ^join(%b : i32)
^join(%chosen: i32):
  call @report(%chosen) : (i32) -> ()
  return
}

func.func @forwarding_block(%flag: i1, %a: i32, %b: i32) {
  cf.cond_br %flag, ^forward(%a : i32), ^work
^forward(%passed: i32):
  cf.br ^done(%passed : i32)
^work:
  call @report(%b) : (i32) -> ()
  cf.br ^done(%b : i32)
^done(%result: i32):
  call @report(%result) : (i32) -> ()
  return
}

func.func @needless_cases(%n: i32, %a: i32, %b: i32) {
  cf.switch %n : i32, [default: ^done(%a : i32), 1: ^done(%a : i32), 2: ^done(%b : i32)]
^done(%result: i32):
  call @report(%result) : (i32) -> ()
  return
}

func.func @switched_twice(%n: i32, %a: i32, %b: i32) {
  cf.switch %n : i32, [default: ^not_one, 1: ^one]
^one:
  call @report(%n) : (i32) -> ()
  cf.switch %n : i32, [default: ^done(%b : i32), 1: ^done(%a : i32)]
^not_one:
  call @report(%b) : (i32) -> ()
  cf.switch %n : i32, [default: ^done(%b : i32), 1: ^done(%a : i32), 2: ^done(%n : i32)]
^done(%result: i32):
  call @report(%result) : (i32) -> ()
  return
}
