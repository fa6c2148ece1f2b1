func.func @arithmetic() {
  %thirteen = index.constant 13
  %three = index.constant 3
  %add = index.add %thirteen, %three
  %sub = index.sub %thirteen, %three
  %mul = index.mul %thirteen, %three
  %divs = index.divs %thirteen, %three
  %divu = index.divu %thirteen, %three
  %ceildivs = index.ceildivs %thirteen, %three
  %ceildivu = index.ceildivu %thirteen, %three
  %floordivs = index.floordivs %thirteen, %three
  %rems = index.rems %thirteen, %three
  %remu = index.remu %thirteen, %three
  %maxs = index.maxs %thirteen, %three
  %maxu = index.maxu %thirteen, %three
  %mins = index.mins %thirteen, %three
  %minu = index.minu %thirteen, %three
  %shl = index.shl %thirteen, %three
  %shrs = index.shrs %thirteen, %three
  %shru = index.shru %thirteen, %three
  %and = index.and %thirteen, %three
  %or = index.or %thirteen, %three
  %xor = index.xor %thirteen, %three
  %less = index.cmp slt(%thirteen, %three)
  return
}

func.func @casts() {
  %byte = arith.constant -1 : i8
  %signed = index.casts %byte : i8 to index
  %unsigned = index.castu %byte : i8 to index
  %short = index.casts %signed : index to i16
  %depends_on_width = index.castu %signed : index to i64
  return
}
