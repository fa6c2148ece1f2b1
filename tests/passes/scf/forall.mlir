// passes: canonicalize
func.func private @visit(index, index)

func.func @constant_bounds(%n: index) {
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  scf.forall (%i, %j) in (%one, %four) {
    func.call @visit(%i, %j) : (index, index) -> ()
  }
  scf.forall (%i, %j) in (%n, 0) {
    func.call @visit(%i, %j) : (index, index) -> ()
  }
  return
}

func.func @mapped_dims_stay(%n: index) {
  scf.forall (%i, %j) in (1, %n) {
    func.call @visit(%i, %j) : (index, index) -> ()
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}

func.func @runs_once(%t: tensor<8xf32>, %part: tensor<2xf32>) -> tensor<8xf32> {
  %result = scf.forall (%i) = (3) to (4) step (1) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %result : tensor<8xf32>
}

func.func @needless_outputs(%t: tensor<8xf32>, %u: tensor<8xf32>, %part: tensor<1xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %written, %untouched, %unused = scf.forall (%i) in (8) shared_outs(%a = %t, %b = %u, %c = %u)
      -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %a[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %part into %c[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %written, %untouched : tensor<8xf32>, tensor<8xf32>
}

func.func @cast_output(%t: tensor<8xf32>, %part: tensor<1xf32>) -> tensor<?xf32> {
  %any = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %result = scf.forall (%i) in (8) shared_outs(%out = %any) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %result : tensor<?xf32>
}

func.func @size_of_a_result(%t: tensor<?xf32>, %part: tensor<1xf32>) -> index {
  %zero = arith.constant 0 : index
  %result = scf.forall (%i) in (8) shared_outs(%out = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %result, %zero : tensor<?xf32>
  return %size : index
}
