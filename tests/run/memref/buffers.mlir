memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" @counter : memref<i32> = dense<10>

func.func @views() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2x3xi32>
  %column = memref.subview %table[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 1>>
  %turned = memref.transpose %table (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %flat = memref.collapse_shape %table [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %pairs = memref.expand_shape %flat [[0, 1]] output_shape [3, 2] : memref<6xi32> into memref<3x2xi32>
  %odd = memref.reinterpret_cast %table to offset: [0], sizes: [3], strides: [2] : memref<2x3xi32> to memref<3xi32, strided<[2]>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column : memref<2xi32, strided<[3], offset: 1>> -> memref<i32>, index, index, index
  %open = memref.cast %table : memref<2x3xi32> to memref<*xi32>
  %rank = memref.rank %open : memref<*xi32>
  %columns = memref.dim %open, %c1 : memref<*xi32>
  %aligned = memref.assume_alignment %flat, 4 : memref<6xi32>
  %six = arith.constant 6 : index
  %shape = memref.alloca() : memref<1xindex>
  memref.store %six, %shape[%c0] : memref<1xindex>
  %reshaped = memref.reshape %table(%shape) : (memref<2x3xi32>, memref<1xindex>) -> memref<?xi32>
  %misfit = memref.cast %reshaped : memref<?xi32> to memref<5xi32>
  return
}

func.func @bytes() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %word = arith.constant 258 : i16
  %bytes = memref.alloc() : memref<6xi8>
  %words = memref.view %bytes[%c2][] : memref<6xi8> to memref<2xi16>
  memref.store %word, %words[%c0] : memref<2xi16>
  %low = memref.load %bytes[%c2] : memref<6xi8>
  %grown = memref.realloc %bytes : memref<6xi8> to memref<8xi8>
  %stale = memref.load %words[%c0] : memref<2xi16>
  return
}

func.func private @is_same(%a: memref<i32>, %b: memref<i32>) -> i1 {
  %first = memref.extract_aligned_pointer_as_index %a : memref<i32> -> index
  %second = memref.extract_aligned_pointer_as_index %b : memref<i32> -> index
  %is_same = arith.cmpi eq, %first, %second : index
  return %is_same : i1
}

func.func @globals_and_atomics() {
  %five = arith.constant 5 : i32
  %counter = memref.get_global @counter : memref<i32>
  %old = memref.atomic_rmw addi %five, %counter[] : (i32, memref<i32>) -> i32
  %older = memref.generic_atomic_rmw %counter[] : memref<i32> {
  ^bb0(%value: i32):
    %product = arith.muli %value, %five : i32
    memref.atomic_yield %product : i32
  }
  %again = memref.get_global @counter : memref<i32>
  %copy = memref.alloca() : memref<i32>
  memref.copy %again, %copy : memref<i32> to memref<i32>
  memref.prefetch %copy[], read, locality<3>, data : memref<i32>
  %copied = memref.load %copy[] : memref<i32>
  %is_counter = func.call @is_same(%counter, %again) : (memref<i32>, memref<i32>) -> i1
  %is_copy = func.call @is_same(%counter, %copy) : (memref<i32>, memref<i32>) -> i1
  return
}

func.func @write_to_a_constant() {
  %c0 = arith.constant 0 : index
  %five = arith.constant 5 : i32
  %table = memref.get_global @table : memref<2x3xi32>
  memref.store %five, %table[%c0, %c0] : memref<2x3xi32>
  return
}

func.func @second_free() {
  %cell = memref.alloc() : memref<i32>
  memref.dealloc %cell : memref<i32>
  memref.dealloc %cell : memref<i32>
  return
}

func.func @free_of_the_stack() {
  %cell = memref.alloca() : memref<i32>
  memref.dealloc %cell : memref<i32>
  return
}

func.func @use_after_the_scope() {
  %escaped = memref.alloca_scope -> memref<i32> {
    %cell = memref.alloca() : memref<i32>
    memref.alloca_scope.return %cell : memref<i32>
  }
  %value = memref.load %escaped[] : memref<i32>
  return
}

func.func @slice_outside() {
  %c2 = arith.constant 2 : index
  %cells = memref.alloc() : memref<3xi32>
  %part = memref.subview %cells[%c2] [2] [1] : memref<3xi32> to memref<2xi32, strided<[1], offset: ?>>
  return
}
