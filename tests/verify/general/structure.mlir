func.func @after_the_end() {
  "func.return"() : () -> () // error: terminator
  "func.return"() : () -> ()
}

// -----

// upstream differs: it blames the op around the region.
func.func @back_to_the_entry() {
  "other.loop"() ({
  ^entry:
    cf.br ^entry // error: region
  }) : () -> ()
  return
}

// -----

func.func @outer() {
  func.func private @inner() // error: placement
  return
}

// -----

"func.func"() <{sym_name = "f", sym_visibility = "hidden", function_type = () -> ()}> ({ // error: invalid-attribute
  func.return
}) : () -> ()

// -----

"builtin.module"() ({ // error: region
^first:
  "other.op"() : () -> ()
^second:
  "other.op"() : () -> ()
}) : () -> ()

// -----

"builtin.module"() ({}) : () -> () // error: region

// -----

"builtin.module"() ({ // error: region
^entry(%x: i32):
}) : () -> ()

// -----

// upstream differs: it blames the function.
func.func @empty_block() {
  return
^nothing: // error: terminator
}

// -----

func.func @no_terminator() {
  %last = arith.constant 0 : i32 // error: terminator
}

// -----

func.func @another_terminator(%condition: i1) {
  "scf.if"(%condition) ({ // error: terminator
    "other.end"() : () -> ()
  }, {}) : (i1) -> ()
  return
}
