local M = {}

function M.check()
  vim.health.start("mlir-analyzer")
  local program = vim.lsp.config.mlir_analyzer.cmd[1]
  if vim.fn.executable(program) == 1 then
    vim.health.ok(vim.trim(vim.system({ program, "--version" }):wait().stdout or ""))
  else
    vim.health.error(("cannot run `%s`"):format(program), {
      "Run `cargo install --path server/mlir-analyzer` in the project's folder.",
      "Or name the binary: vim.lsp.config('mlir_analyzer', { cmd = { '/path/to/mlir-analyzer' } })",
    })
  end
  if require("mlir-analyzer.parsers").are_built() then
    vim.health.ok("the tree-sitter parsers are built")
  else
    vim.health.warn("without the tree-sitter parsers, only the server highlights", "Run :MlirBuildParsers.")
  end
end

return M
