vim.filetype.add({ extension = { mlir = "mlir", ttir = "mlir", ttgir = "mlir" } })
