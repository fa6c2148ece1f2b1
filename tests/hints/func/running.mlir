memref.global "private" constant @table : memref<2xi32> = dense<[3, 4]>
memref.global "private" @counter : memref<i32> = dense<0>
func.func private @declared(memref<i32>)

func.func private @scale(%factor: i32, %other: i32) -> (i32, i32) {
  %twice = arith.addi %factor, %factor : i32
  %unknown = arith.muli %factor, %other : i32
  return %twice, %unknown : i32, i32
}

func.func private @through_a_cell(%value: i32) -> i32 {
  %cell = memref.alloca() : memref<i32>
  memref.store %value, %cell[] : memref<i32>
  %loaded = memref.load %cell[] : memref<i32>
  return %loaded : i32
}

func.func private @look_up(%position: index) -> i32 {
  %table = memref.get_global @table : memref<2xi32>
  %entry = memref.load %table[%position] : memref<2xi32>
  return %entry : i32
}

func.func @shown(%x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %three = arith.constant 3 : i32
  %scaled:2 = func.call @scale(%three, %x) : (i32, i32) -> (i32, i32)
  %loop:2 = scf.for %i = %c0 to %c4 step %c1 iter_args(%product = %three, %last = %c0) -> (i32, index) {
    %next = arith.muli %product, %scaled#0 : i32
    scf.yield %next, %i : i32, index
  }
  %stored = func.call @through_a_cell(%three) : (i32) -> i32
  %entry = func.call @look_up(%c1) : (index) -> i32
  %empty = tensor.empty() : tensor<2xi32>
  %half_set = tensor.insert %three into %empty[%c0] : tensor<2xi32>
  %all_set = tensor.insert %entry into %half_set[%c1] : tensor<2xi32>
  return
}

func.func private @count() -> i32 {
  %counter = memref.get_global @counter : memref<i32>
  %count = memref.load %counter[] : memref<i32>
  return %count : i32
}

func.func private @escapes(%value: i32) -> i32 {
  %cell = memref.alloca() : memref<i32>
  memref.store %value, %cell[] : memref<i32>
  func.call @declared(%cell) : (memref<i32>) -> ()
  %loaded = memref.load %cell[] : memref<i32>
  return %loaded : i32
}

func.func private @may_overwrite(%value: i32, %flag: i1) -> i32 {
  %zero = arith.constant 0 : i32
  %cell = memref.alloca() : memref<i32>
  memref.store %value, %cell[] : memref<i32>
  scf.if %flag {
    memref.store %zero, %cell[] : memref<i32>
  }
  %loaded = memref.load %cell[] : memref<i32>
  return %loaded : i32
}

llvm.func weak @replaceable() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.return %one : i32
}

func.func @not_the_same_in_every_execution(%flag: i1) {
  %three = arith.constant 3 : i32
  %not_of_a_changing_global = func.call @count() : () -> i32
  %not_after_an_escape = func.call @escapes(%three) : (i32) -> i32
  %not_after_a_branch = func.call @may_overwrite(%three, %flag) : (i32, i1) -> i32
  %not_of_a_weak_function = llvm.call @replaceable() : () -> i32
  %not_of_the_target = index.sizeof
  return
}
