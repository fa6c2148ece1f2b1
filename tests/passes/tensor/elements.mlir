// passes: canonicalize
// upstream differs on @just_inserted: it does not look through the insertion
func.func @just_inserted(%x: f32, %t: tensor<4xf32>, %i: index, %j: index) -> (f32, f32) {
  %changed = tensor.insert %x into %t[%i] : tensor<4xf32>
  %same = tensor.extract %changed[%i] : tensor<4xf32>
  %elsewhere_stays = tensor.extract %changed[%j] : tensor<4xf32>
  return %same, %elsewhere_stays : f32, f32
}

func.func @generated(%n: index, %i: index) -> index {
  %squares = tensor.generate %n {
  ^bb0(%index: index):
    %square = arith.muli %index, %index : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %0 = tensor.extract %squares[%i] : tensor<?xindex>
  return %0 : index
}

func.func @generated_from_memory_stays(%n: index, %m: memref<?xf32>, %x: f32, %i: index) -> f32 {
  %snapshot = tensor.generate %n {
  ^bb0(%index: index):
    %element = memref.load %m[%index] : memref<?xf32>
    tensor.yield %element : f32
  } : tensor<?xf32>
  memref.store %x, %m[%i] : memref<?xf32>
  %0 = tensor.extract %snapshot[%i] : tensor<?xf32>
  return %0 : f32
}

func.func @converted(%t: tensor<4xi32>, %i: index) -> index {
  %indices = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %0 = tensor.extract %indices[%i] : tensor<4xindex>
  return %0 : index
}
