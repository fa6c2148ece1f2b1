- id: mlir-analyzer-check
  name: mlir-analyzer check
  description: Report errors and warnings in MLIR files.
  entry: mlir-analyzer check
  args: [--level, warning]
  language: python
  files: \.(mlir|ttir|ttgir)$
  # It spreads the files over the cores itself.
  require_serial: true

- id: mlir-analyzer-fmt
  name: mlir-analyzer fmt
  description: Fix the indentation and spacing of MLIR files.
  entry: mlir-analyzer fmt
  language: python
  files: \.(mlir|ttir|ttgir)$
  require_serial: true
