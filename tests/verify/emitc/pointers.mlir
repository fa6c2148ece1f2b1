func.func @round_trip(%pointer: !emitc.ptr<i32>) -> !emitc.ptr<i32> {
  %place = emitc.dereference %pointer : !emitc.ptr<i32>
  %address = emitc.address_of %place : !emitc.lvalue<i32>
  return %address : !emitc.ptr<i32>
}
