func.func private @scale(i32 {my.tag}) -> (i32 {my.tag})
func.func @twice(%n: i32) -> i32 {
  %once = call @scale(%n) : (i32) -> i32
  %f = constant @scale : (i32) -> i32
  %again = call_indirect %f(%once) : (i32) -> i32
  return %again : i32
}

// -----

func.func @public_declaration() // error: invalid-op
func.func private @one(i32)
func.func private @one(i32) // error: redefined-symbol
func.func @calls(%x: f32) -> i32 {
  call @nobody() : () -> () // error: undefined-symbol
  call @one(%x) : (f32) -> () // error: signature
  return %x : f32 // error: signature
}
