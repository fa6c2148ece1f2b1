// passes: canonicalize
func.func private @report(i32)
func.func @constant_branches(%a: i32, %b: i32) -> i32 {
  %case = arith.constant 4 : i32
  cf.switch %case : i32, [default: ^never, 4: ^forward(%a : i32)]
^never:
  call @report(%b) : (i32) -> ()
  cf.br ^done(%b : i32)
^forward(%passed: i32):
  cf.br ^done(%passed : i32)
^done(%result: i32):
  return %result : i32
}

func.func @dead_cycle(%flag: i1, %n: i32) {
  %callee = constant @report : (i32) -> ()
  cf.br ^loop(%n : i32)
^loop(%unused: i32):
  %next = arith.muli %unused, %n : i32
  call_indirect %callee(%n) : (i32) -> ()
  cf.cond_br %flag, ^loop(%next : i32), ^done
^done:
  return
}
