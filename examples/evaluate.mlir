// Press Evaluate above a function, or try: mlir-analyzer run examples/evaluate.mlir --entry @mean --arg '[3, 5, 10]'

func.func @mean(%values: tensor<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %count = tensor.dim %values, %c0 : tensor<?xi32>
  %totals:2 = scf.for %i = %c0 to %count step %c1 iter_args(%sum = %zero, %seen = %zero) -> (i32, i32) {
    %value = tensor.extract %values[%i] : tensor<?xi32>
    %next = arith.addi %sum, %value : i32
    %one = arith.constant 1 : i32
    %more = arith.addi %seen, %one : i32
    scf.yield %next, %more : i32, i32
  }
  %mean = arith.divsi %totals#0, %totals#1 : i32
  return %mean : i32
}

// Hover shows what a call on constants gives, and how.
func.func @main() -> i32 {
  %scores = arith.constant dense<[40, 41, 45]> : tensor<3xi32>
  %open = tensor.cast %scores : tensor<3xi32> to tensor<?xi32>
  %mean = func.call @mean(%open) : (tensor<?xi32>) -> i32
  return %mean : i32
}
