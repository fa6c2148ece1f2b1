// passes: canonicalize
func.func private @scale(i32) -> i32

// upstream differs on @known_callee: it drops the attributes of the arguments
func.func @known_callee(%n: i32, %unknown: (i32) -> i32) -> (i32, i32) {
  %known = func.constant @scale : (i32) -> i32
  %direct = func.call_indirect %known(%n) {arg_attrs = [{my.tag}]} : (i32) -> i32
  %stays = func.call_indirect %unknown(%n) : (i32) -> i32
  return %direct, %stays : i32, i32
}
