local M = {}

function M.check()
  vim.health.start("mlir-analyzer")

  -- The report has a buffer of its own, so the file that the user came from is the alternate one.
  local server = require("mlir-analyzer.server")
  local program = server.program(server.root(math.max(vim.fn.bufnr("#"), 0)))
  if vim.fn.executable(program) == 1 then
    local version = vim.trim(vim.system({ program, "--version" }):wait().stdout or "")
    vim.health.ok(("%s at %s"):format(version, vim.fn.exepath(program)))
  else
    vim.health.error(("cannot run `%s`"):format(program), {
      "Install the wheel, or put the archive's binary on PATH.",
      "If your project's .venv has it, allow that with :MlirChooseServer.",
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
