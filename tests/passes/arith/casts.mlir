// passes: canonicalize
func.func @round_trips(%n: i8, %x: f16, %y: f32) -> (i8, i8, f16, f32, f32) {
  %wide = arith.extsi %n : i8 to i32
  %is_n = arith.trunci %wide : i32 to i8
  %same_type = arith.bitcast %n : i8 to i8
  %exact = arith.extf %x : f16 to f32
  %is_x = arith.truncf %exact : f32 to f16
  %contracted = arith.truncf %y fastmath<contract> : f32 to f16
  %is_y = arith.extf %contracted fastmath<contract> : f16 to f32
  %rounded = arith.truncf %y : f32 to f16
  %stays = arith.extf %rounded : f16 to f32
  return %is_n, %same_type, %is_x, %is_y, %stays : i8, i8, f16, f32, f32
}

func.func @chains_of_integers(%n: i8, %m: i64) -> (i16, i4, index, i64, i16) {
  %signed = arith.extsi %n : i8 to i32
  %extended_less = arith.trunci %signed : i32 to i16
  %truncated = arith.trunci %signed : i32 to i4
  %index = arith.index_cast %signed : i32 to index
  %keeps_sign_bits = arith.extui %signed : i32 to i64
  %half = arith.trunci %m : i64 to i32
  %quarter = arith.trunci %half : i32 to i16
  return %extended_less, %truncated, %index, %keeps_sign_bits, %quarter : i16, i4, index, i64, i16
}

func.func @chains_of_floats(%n: i8, %x: f32, %h: f16) -> (f16, f16, bf16) {
  %double = arith.extf %x : f32 to f64
  %half = arith.truncf %double : f64 to f16
  %exact = arith.uitofp %n : i8 to f32
  %direct = arith.truncf %exact : f32 to f16
  %bits = arith.bitcast %h : f16 to i16
  %brain = arith.bitcast %bits : i16 to bf16
  return %half, %direct, %brain : f16, f16, bf16
}

func.func @work_on_the_narrow_values(%a: i8, %b: i8) -> (i32, i1, i1, i32) {
  %wide_a = arith.extui %a : i8 to i32
  %wide_b = arith.extui %b : i8 to i32
  %signed_b = arith.extsi %b : i8 to i32
  %either = arith.ori %wide_a, %wide_b : i32
  %equal = arith.cmpi eq, %wide_a, %wide_b : i32
  %order_depends_on_width = arith.cmpi slt, %wide_a, %wide_b : i32
  %extended_differently = arith.andi %wide_a, %signed_b : i32
  return %either, %equal, %order_depends_on_width, %extended_differently : i32, i1, i1, i32
}

func.func @sign_is_dropped_only_by_the_exact_amount(%x: i32) -> (i16, i24) {
  %sixteen = arith.constant 16 : i32
  %shifted = arith.shrsi %x, %sixteen : i32
  %high_half = arith.trunci %shifted : i32 to i16
  %keeps_sign = arith.trunci %shifted : i32 to i24
  return %high_half, %keeps_sign : i16, i24
}
