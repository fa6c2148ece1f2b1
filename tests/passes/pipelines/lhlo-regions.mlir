// passes: buffer-deallocation
// A buffer that is allocated in a region of LHLO is freed there.
func.func @later_name(%in: memref<4xf32>, %out: memref<4xf32>) {
  "lmhlo.case"(%in, %out) ({
    %scratch = memref.alloc() : memref<4xf32>
    "lmhlo.copy"(%in, %scratch) : (memref<4xf32>, memref<4xf32>) -> ()
    "lmhlo.terminator"() : () -> ()
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  "lmhlo.fusion"(%in, %out) ({
    %scratch = memref.alloc() : memref<4xf32>
    "lmhlo.copy"(%in, %scratch) : (memref<4xf32>, memref<4xf32>) -> ()
    "lmhlo.terminator"() : () -> ()
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  "lmhlo.map"(%in, %out) ({
    %scratch = memref.alloc() : memref<4xf32>
    "lmhlo.copy"(%in, %scratch) : (memref<4xf32>, memref<4xf32>) -> ()
    "lmhlo.terminator"() : () -> ()
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  "lmhlo.reduce"(%in, %out) ({
    %scratch = memref.alloc() : memref<4xf32>
    "lmhlo.copy"(%in, %scratch) : (memref<4xf32>, memref<4xf32>) -> ()
    "lmhlo.terminator"() : () -> ()
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  "lmhlo.reduce_window"(%in, %out) ({
    %scratch = memref.alloc() : memref<4xf32>
    "lmhlo.copy"(%in, %scratch) : (memref<4xf32>, memref<4xf32>) -> ()
    "lmhlo.terminator"() : () -> ()
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  "lmhlo.scatter"(%in, %out) ({
    %scratch = memref.alloc() : memref<4xf32>
    "lmhlo.copy"(%in, %scratch) : (memref<4xf32>, memref<4xf32>) -> ()
    "lmhlo.terminator"() : () -> ()
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  "lmhlo.select_and_scatter"(%in, %out) ({
    %scratch = memref.alloc() : memref<4xf32>
    "lmhlo.copy"(%in, %scratch) : (memref<4xf32>, memref<4xf32>) -> ()
    "lmhlo.terminator"() : () -> ()
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  "lmhlo.sort"(%in, %out) ({
    %scratch = memref.alloc() : memref<4xf32>
    "lmhlo.copy"(%in, %scratch) : (memref<4xf32>, memref<4xf32>) -> ()
    "lmhlo.terminator"() : () -> ()
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  "lmhlo.while"(%in, %out) ({
    %scratch = memref.alloc() : memref<4xf32>
    "lmhlo.copy"(%in, %scratch) : (memref<4xf32>, memref<4xf32>) -> ()
    "lmhlo.terminator"() : () -> ()
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}

func.func @earlier_name(%in: memref<4xf32>, %out: memref<4xf32>) {
  "xla_lhlo.fusion"(%in, %out) ({
    %scratch = memref.alloc() : memref<4xf32>
    "xla_lhlo.copy"(%in, %scratch) : (memref<4xf32>, memref<4xf32>) -> ()
    "xla_lhlo.terminator"() : () -> ()
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  "xla_lhlo.reduce"(%in, %out) ({
    %scratch = memref.alloc() : memref<4xf32>
    "xla_lhlo.copy"(%in, %scratch) : (memref<4xf32>, memref<4xf32>) -> ()
    "xla_lhlo.terminator"() : () -> ()
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  "xla_lhlo.reduce_window"(%in, %out) ({
    %scratch = memref.alloc() : memref<4xf32>
    "xla_lhlo.copy"(%in, %scratch) : (memref<4xf32>, memref<4xf32>) -> ()
    "xla_lhlo.terminator"() : () -> ()
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}
