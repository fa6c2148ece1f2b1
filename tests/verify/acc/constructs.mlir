func.func @queues(%queue: i32, %other: i64, %buffer: memref<8xf32>) {
  %device = acc.copyin varPtr(%buffer : memref<8xf32>) async(%queue : i32) -> memref<8xf32>
  acc.enter_data async wait dataOperands(%device : memref<8xf32>)
  acc.exit_data async(%queue : i32) wait(%queue, %other : i32, i64) dataOperands(%device : memref<8xf32>)

  acc.serial async wait {
    acc.yield
  }
  acc.parallel async([#acc.device_type<radeon>], %queue : i32 [#acc.device_type<host>], %other : i64)
      wait({devnum: %queue : i32, %other : i64} [#acc.device_type<host>], {%queue : i32})
      num_gangs({%queue : i32, %other : i64}) num_workers(%queue : i32 [#acc.device_type<nvidia>]) {
    acc.yield
  }
  return
}

// -----

func.func @loops(%first: index, %last: index, %step: index, %size: i32) {
  acc.loop combined(serial) gang worker(%size : i32) tile({%size : i32, %size : i32})
      control(%i : index) = (%first : index) to (%last : index) step (%step : index) {
    %next = arith.addi %i, %step : index
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}

  acc.loop gang({num=%size : i32, static=%size : i32} [#acc.device_type<nvidia>]) {
    scf.for %i = %first to %last step %step {
    }
    acc.yield
  } attributes {gang = [#acc.device_type<none>], independent = [#acc.device_type<none>]}
  return
}

// -----

acc.routine @plain func(@kernel) seq
acc.routine @bound func(@kernel) bind(@twin, "kernel_gpu" [#acc.device_type<nvidia>]) gang(dim: 2 : i64)
acc.routine @vectors func(@kernel) vector ([#acc.device_type<radeon>]) nohost

// -----

func.func @typos(%bound: index, %size: i32) {
  acc.loop gang({count=%size : i32}) { // error: syntax
    acc.yield
  }
  acc.loop control(%i : index) = (%bound, %bound : index, index) to (%bound : index) step (%bound : index) { // error: arity
    acc.yield
  }
  acc.parallel async(%size : i64) { // error: type-mismatch
    acc.yield
  }
  return
}
