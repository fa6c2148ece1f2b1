func.func private @name_of(%n: i32) -> i32 {
  %ten = arith.constant 10 : i32
  %twenty = arith.constant 20 : i32
  cf.switch %n : i32, [default: ^done(%n : i32), 1: ^done(%ten : i32), -2: ^done(%twenty : i32)]
^done(%name: i32):
  return %name : i32
}

func.func private @factorial(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  %is_small = arith.cmpi sle, %n, %one : i32
  cf.cond_br %is_small, ^done(%one : i32), ^recur
^recur:
  %less = arith.subi %n, %one : i32
  %inner = func.call @factorial(%less) : (i32) -> i32
  %product = arith.muli %n, %inner : i32
  cf.br ^done(%product : i32)
^done(%result: i32):
  return %result : i32
}

func.func @calls() {
  %five = arith.constant 5 : i32
  %minus_two = arith.constant -2 : i32
  %callee = func.constant @factorial : (i32) -> i32
  %default = func.call @name_of(%five) : (i32) -> i32
  %case = func.call @name_of(%minus_two) : (i32) -> i32
  %factorial = func.call_indirect %callee(%five) : (i32) -> i32
  %is_same = arith.cmpi eq, %default, %case : i32
  cf.assert %is_same, "the names differ"
  return
}
