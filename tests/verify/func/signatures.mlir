func.func nested @declared(i32 {my.tag}, f32) -> (i32, f32 {my.tag}) attributes {no_inline}

// -----

func.func private @attribute_without_prefix(i32 {tag}) // error: invalid-attribute

// -----

"func.func"() <{sym_name = "f", sym_visibility = "private", function_type = (i32) -> (), arg_attrs = [{}, {}]}> ({}) : () -> () // error: invalid-attribute

// -----

"func.func"() <{sym_name = "other_entry", function_type = (i32) -> ()}> ({ // error: region
^entry(%x: f32):
  func.return
}) : () -> ()

// -----

func.func @empty_body() {} // error: region

// -----

func.func @returns_too_little() -> i32 {
  return // error: signature
}

// -----

func.func private @gives_integer() -> i32
func.func @expects_float() {
  %0 = call @gives_integer() : () -> f32 // error: signature
  return
}

// -----

memref.global "private" @buffer : memref<4xf32>
func.func @calls_a_global() {
  call @buffer() : () -> () // error: undefined-symbol
  return
}

// -----

memref.global "private" @buffer : memref<4xf32>
func.func @refers_to_a_global() {
  %0 = func.constant @buffer : () -> () // error: undefined-symbol
  return
}

// -----

func.func @reference_of_another_type() {
  %0 = func.constant @reference_of_another_type : (i32) -> () // error: signature
  return
}
