func.func @valid(%n: i8, %x: f32) {
  cf.switch %n : i8, [default: ^only_default, 1: ^pair(%x, %n : f32, i8), 2: ^done, 3: ^pair(%x, %n : f32, i8)]
^only_default:
  cf.switch %n : i8, [default: ^done]
^pair(%first: f32, %second: i8):
  cf.br ^done
^done:
  return
}

// -----

func.func @float_flag(%x: f32) {
  cf.switch %x : f32, [default: ^done] // error: type-constraint
^done:
  return
}

// -----

func.func @wrong_operand_in_a_later_case(%n: i8, %x: f32) {
  cf.switch %n : i8, [default: ^done(%n : i8), 1: ^done(%n : i8), 2: ^done(%x : f32)] // error: signature
^done(%result: i8):
  return
}

// -----

// upstream differs: it crashes without the values
func.func @case_without_value(%n: i8) {
  "cf.switch"(%n)[^done, ^done] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> () // error: arity
^done:
  return
}

// -----

// upstream differs: it reads past the end of the list
func.func @case_without_operand_list(%n: i8) {
  "cf.switch"(%n)[^done, ^done] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> () // error: arity
^done:
  return
}

// -----

func.func @values_of_another_type(%n: i8) {
  "cf.switch"(%n)[^done, ^done] <{case_values = dense<1> : vector<1xi32>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> () // error: type-mismatch
^done:
  return
}
