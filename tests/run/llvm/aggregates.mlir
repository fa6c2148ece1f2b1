!record = !llvm.struct<(i32, array<2 x f32>)>

func.func @aggregates() {
  %seven = llvm.mlir.constant(7 : i32) : i32
  %half = llvm.mlir.constant(0.5 : f32) : f32
  %undefined = llvm.mlir.undef : !record
  %zero = llvm.mlir.zero : !record
  %first = llvm.insertvalue %seven, %undefined[0] : !record
  %nested = llvm.insertvalue %half, %zero[1, 1] : !record
  %set = llvm.extractvalue %first[0] : !record
  %not_set = llvm.extractvalue %first[1, 0] : !record
  %array = llvm.extractvalue %nested[1] : !record
  return
}

func.func @vectors() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %seven = llvm.mlir.constant(7 : i32) : i32
  %none = llvm.mlir.poison : vector<2xi32>
  %first = llvm.insertelement %seven, %none[%zero : i32] : vector<2xi32>
  %splat = llvm.shufflevector %first, %none [0, 0, -1] : vector<2xi32>
  %mask = llvm.mlir.constant(dense<[true, false]> : vector<2xi1>) : vector<2xi1>
  %zeros = llvm.mlir.zero : vector<2xi32>
  %mended = llvm.select %mask, %first, %zeros : vector<2xi1>, vector<2xi32>
  %lane = llvm.extractelement %splat[%zero : i32] : vector<3xi32>
  %outside = llvm.extractelement %splat[%seven : i32] : vector<3xi32>
  return
}

llvm.func @sign(%n: i32) -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %is_positive = llvm.icmp "sgt" %n, %zero : i32
  llvm.cond_br %is_positive, ^done(%one : i32), ^other
^other:
  llvm.switch %n : i32, ^negative [0: ^zero]
^zero:
  llvm.br ^done(%zero : i32)
^negative:
  llvm.unreachable
^done(%sign: i32):
  llvm.return %sign : i32
}

llvm.func @calls() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %seven = llvm.mlir.constant(7 : i32) : i32
  %negative = llvm.sub %zero, %seven : i32
  %of_seven = llvm.call @sign(%seven) : (i32) -> i32
  %of_zero = llvm.call @sign(%zero) : (i32) -> i32
  %of_negative = llvm.call @sign(%negative) : (i32) -> i32
  llvm.return
}
