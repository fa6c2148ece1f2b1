// passes: canonicalize
func.func private @step(i32) -> i32
func.func private @visit(index)
func.func private @update(tensor<?xf32>) -> tensor<?xf32>

func.func @never_runs(%n: index, %a: i32) -> i32 {
  %result = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    %next = func.call @step(%x) : (i32) -> i32
    scf.yield %next : i32
  }
  return %result : i32
}

func.func @runs_once_unless_the_bound_wraps(%n: index) {
  %four = arith.constant 4 : index
  %end = arith.addi %n, %four overflow<nsw> : index
  scf.for %i = %n to %end step %four {
    func.call @visit(%i) : (index) -> ()
  }
  %may_wrap = arith.addi %n, %four : index
  scf.for %i = %n to %may_wrap step %four {
    func.call @visit(%i) : (index) -> ()
  }
  return
}

func.func @only_yields(%n: index, %a: i32, %b: i32) -> (i32, i32) {
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  %is_b = scf.for %i = %one to %nine step %one iter_args(%x = %a) -> i32 {
    scf.yield %b : i32
  }
  %may_be_a = scf.for %i = %one to %n step %one iter_args(%x = %a) -> i32 {
    scf.yield %b : i32
  }
  return %is_b, %may_be_a : i32, i32
}

func.func @size_is_kept(%n: index, %t: tensor<4xf32>) -> tensor<?xf32> {
  %one = arith.constant 1 : index
  %any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %result = scf.for %i = %one to %n step %one iter_args(%x = %any) -> tensor<?xf32> {
    %next = func.call @update(%x) : (tensor<?xf32>) -> tensor<?xf32>
    %four = tensor.extract_slice %next[0] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %forgotten = tensor.cast %four : tensor<4xf32> to tensor<?xf32>
    scf.yield %forgotten : tensor<?xf32>
  }
  return %result : tensor<?xf32>
}

func.func @only_the_last_size_is_asserted(%n: index, %t: tensor<4xf32>) -> tensor<4xf32> {
  %one = arith.constant 1 : index
  %any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %result = scf.for %i = %one to %n step %one iter_args(%x = %any) -> tensor<?xf32> {
    %next = func.call @update(%x) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  %exact = tensor.cast %result : tensor<?xf32> to tensor<4xf32>
  return %exact : tensor<4xf32>
}

func.func @size_may_change(%n: index, %t: tensor<4xf32>) -> tensor<?xf32> {
  %one = arith.constant 1 : index
  %any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %result = scf.for %i = %one to %n step %one iter_args(%x = %any) -> tensor<?xf32> {
    %next = func.call @update(%x) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %result : tensor<?xf32>
}
