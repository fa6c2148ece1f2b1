func.func @integers() {
  %minus_seven = arith.constant -7 : i8
  %two = arith.constant 2 : i8
  %addi = arith.addi %minus_seven, %two : i8
  %subi = arith.subi %minus_seven, %two : i8
  %muli = arith.muli %minus_seven, %two : i8
  %divsi = arith.divsi %minus_seven, %two : i8
  %divui = arith.divui %minus_seven, %two : i8
  %ceildivsi = arith.ceildivsi %minus_seven, %two : i8
  %ceildivui = arith.ceildivui %minus_seven, %two : i8
  %floordivsi = arith.floordivsi %minus_seven, %two : i8
  %remsi = arith.remsi %minus_seven, %two : i8
  %remui = arith.remui %minus_seven, %two : i8
  %andi = arith.andi %minus_seven, %two : i8
  %ori = arith.ori %minus_seven, %two : i8
  %xori = arith.xori %minus_seven, %two : i8
  %shli = arith.shli %minus_seven, %two : i8
  %shrsi = arith.shrsi %minus_seven, %two : i8
  %shrui = arith.shrui %minus_seven, %two : i8
  %maxsi = arith.maxsi %minus_seven, %two : i8
  %maxui = arith.maxui %minus_seven, %two : i8
  %minsi = arith.minsi %minus_seven, %two : i8
  %minui = arith.minui %minus_seven, %two : i8
  %sum, %carry = arith.addui_extended %minus_seven, %minus_seven : i8, i1
  %signed_low, %signed_high = arith.mulsi_extended %minus_seven, %two : i8
  %unsigned_low, %unsigned_high = arith.mului_extended %minus_seven, %two : i8
  %signed_less = arith.cmpi slt, %minus_seven, %two : i8
  %unsigned_less = arith.cmpi ult, %minus_seven, %two : i8
  return
}

func.func @floats() {
  %seven = arith.constant 7.0 : f32
  %two = arith.constant 2.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %addf = arith.addf %seven, %two : f32
  %subf = arith.subf %seven, %two : f32
  %mulf = arith.mulf %seven, %two : f32
  %divf = arith.divf %seven, %two : f32
  %remf = arith.remf %seven, %two : f32
  %maximumf = arith.maximumf %seven, %nan : f32
  %minimumf = arith.minimumf %seven, %nan : f32
  %maxnumf = arith.maxnumf %seven, %nan : f32
  %minnumf = arith.minnumf %seven, %nan : f32
  %negf = arith.negf %seven : f32
  %greater = arith.cmpf ogt, %seven, %two : f32
  %ordered = arith.cmpf ord, %seven, %two : f32
  %ordered_with_nan = arith.cmpf one, %seven, %nan : f32
  return
}

func.func @casts() {
  %minus_seven = arith.constant -7 : i8
  %extsi = arith.extsi %minus_seven : i8 to i16
  %extui = arith.extui %minus_seven : i8 to i16
  %trunci = arith.trunci %minus_seven : i8 to i3
  %index_cast = arith.index_cast %minus_seven : i8 to index
  %index_castui = arith.index_castui %minus_seven : i8 to index
  %sitofp = arith.sitofp %minus_seven : i8 to f32
  %uitofp = arith.uitofp %minus_seven : i8 to f32
  %real = arith.constant 2.7 : f32
  %fptosi = arith.fptosi %real : f32 to i8
  %fptoui = arith.fptoui %real : f32 to i8
  %extf = arith.extf %real : f32 to f64
  %nearest = arith.truncf %real : f32 to f8E5M2
  %upward = arith.truncf %real upward : f32 to f8E5M2
  %bitcast = arith.bitcast %minus_seven : i8 to f8E5M2
  return
}

func.func @lanes() {
  %mask = arith.constant dense<[true, false]> : vector<2xi1>
  %low = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %high = arith.constant dense<[3.0, 4.0]> : vector<2xf32>
  %mixed = arith.select %mask, %low, %high : vector<2xi1>, vector<2xf32>
  %less = arith.cmpf olt, %mixed, %high : vector<2xf32>
  return
}
