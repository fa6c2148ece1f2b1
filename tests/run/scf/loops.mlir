func.func @sequential() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %sum = scf.for %i = %c1 to %c7 step %c2 iter_args(%total = %c0) -> index {
    %next = arith.addi %total, %i : index
    scf.yield %next : index
  }
  %low = arith.constant 100 : i8
  %high = arith.constant 200 : i8
  %stride = arith.constant 60 : i8
  %last = scf.for unsigned %i = %low to %high step %stride iter_args(%seen = %low) -> i8 : i8 {
    scf.yield %i : i8
  }
  %power = scf.while (%value = %c1) : (index) -> index {
    %is_small = arith.cmpi ult, %value, %c7 : index
    scf.condition(%is_small) %value : index
  } do {
  ^bb0(%value: index):
    %doubled = arith.muli %value, %c2 : index
    scf.yield %doubled : index
  }
  %case = scf.index_switch %c2 -> index
  case 2 {
    scf.yield %c7 : index
  }
  default {
    scf.yield %c0 : index
  }
  %inner = scf.execute_region -> index {
    scf.yield %case : index
  }
  scf.for %i = %c0 to %c7 step %c0 {
  }
  return
}

func.func @parallel() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %sum = scf.parallel (%i, %j) = (%c0, %c1) to (%c3, %c3) step (%c1, %c1) init (%c0) -> index {
    %product = arith.muli %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%left: index, %right: index):
      %both = arith.addi %left, %right : index
      scf.reduce.return %both : index
    }
  }
  %empty = tensor.empty() : tensor<5xindex>
  %tiled = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %empty) -> tensor<5xindex> {
    %tile = tensor.splat %i : tensor<2xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[%i] [2] [1] : tensor<2xindex> into tensor<5xindex>
    }
  }
  return
}
