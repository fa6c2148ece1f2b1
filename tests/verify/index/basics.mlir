func.func @all(%n: index) -> (i1, i16) {
  %three = index.constant 3
  %groups = index.ceildivu %n, %three
  %more = index.cmp sgt(%groups, %three)
  %short = index.casts %groups : index to i16
  return %more, %short : i1, i16
}

// -----

func.func @wrong(%n: i32) {
  %a = index.casts %n : i32 to i64 // error: type-mismatch
  %b = index.add %n, %n // error: type-mismatch
  return
}
