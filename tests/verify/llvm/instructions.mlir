llvm.func @personality(...) -> i32
llvm.func @may_throw(i32) -> i32

llvm.func @control(%pointer: !llvm.ptr, %flag: i1, %pair: !llvm.struct<(i32, f32)>, %lanes: vector<2xi8>) -> i32
    attributes {personality = @personality} {
  %loaded = llvm.load %pointer atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  %updated = llvm.insertvalue %loaded, %pair[0] : !llvm.struct<(i32, f32)>
  %wide = llvm.zext %lanes : vector<2xi8> to vector<2xi32>
  %shuffled = llvm.shufflevector %wide, %wide [0, 3, 1] : vector<2xi32>
  %slot = llvm.alloca %loaded x f32 : (i32) -> !llvm.ptr
  %equal = llvm.icmp "eq" %loaded, %loaded : i32
  %indirect = llvm.call %pointer(%loaded) ["tag"(%flag : i1)] : !llvm.ptr, (i32) -> i32
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.cond_br %flag, ^try, ^done(%loaded : i32)
^try:
  %result = llvm.invoke @may_throw(%loaded) to ^returned unwind ^caught : (i32) -> i32
^returned:
  llvm.br ^done(%result : i32)
^caught:
  %exception = llvm.landingpad cleanup (catch %null : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  llvm.br ^done(%loaded : i32)
^done(%value: i32):
  llvm.return %value : i32
}

// -----

llvm.func @extend(%lanes: vector<2xi8>) {
  %wide = llvm.zext %lanes : vector<2xi8> to vector<4xi32> // error: shape-mismatch
  llvm.return
}

// -----

llvm.func @load(%pointer: !llvm.ptr) {
  %x = llvm.load %pointer atomic release {alignment = 4 : i64} : !llvm.ptr -> i32 // error: invalid-attribute
  llvm.return
}

// -----

llvm.func @insert(%pair: !llvm.struct<(i32, f32)>, %x: f32) {
  %updated = "llvm.insertvalue"(%pair, %x) <{position = array<i64: 0>}> : (!llvm.struct<(i32, f32)>, f32) -> !llvm.struct<(i32, f32)> // error: type-mismatch
  llvm.return
}

// -----

llvm.func @branch(%x: f32) {
  llvm.br ^next(%x : f32) // error: signature
^next(%y: i32):
  llvm.return
}

// -----

llvm.func @gives_integer() -> i32

llvm.func @call() {
  %x = llvm.call @gives_integer() : () -> f32 // error: signature
  llvm.return
}

// -----

func.func private @foreign()

llvm.func @address() {
  %pointer = llvm.mlir.addressof @foreign : !llvm.ptr // error: undefined-symbol
  llvm.return
}

// -----

llvm.mlir.global internal @both(1 : i32) : i32 { // error: invalid-op
  %two = llvm.mlir.constant(2 : i32) : i32
  llvm.return %two : i32
}

// -----

llvm.func @store(%pointer: !llvm.ptr, %x: i32) {
  llvm.store %x, %pointer atomic acquire {alignment = 4 : i64} : i32, !llvm.ptr // error: invalid-attribute
  llvm.return
}

// -----

llvm.func @exchange(%pointer: !llvm.ptr, %x: i32) {
  %old = llvm.cmpxchg %pointer, %x, %x acq_rel release : !llvm.ptr, i32 // error: invalid-attribute
  llvm.return
}

// -----

llvm.func @extract(%pair: !llvm.struct<(i32, f32)>) {
  %x = "llvm.extractvalue"(%pair) <{position = array<i64: 0>}> : (!llvm.struct<(i32, f32)>) -> f32 // error: type-mismatch
  llvm.return
}
