emitc.include <"math.h">
emitc.global static const @table : !emitc.array<2xi32> = dense<[3, 5]>
emitc.func @all(%n: i32, %flag: i1) -> i32 {
  emitc.for %i = %n to %n step %n : i32 {
    emitc.if %flag {
      emitc.call_opaque "report"(%i) : (i32) -> ()
    }
  }
  %again = emitc.call @all(%n, %flag) : (i32, i1) -> i32
  emitc.return %again : i32
}

// -----

emitc.func @wrong(%n: i32) {
  emitc.call @wrong() : () -> () // error: signature
  emitc.return %n : i32 // error: signature
}
