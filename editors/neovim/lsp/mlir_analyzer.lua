--- What the server's code lenses run. Each command's arguments are the file's URI and a line, counted from 0.
---@type table<string, fun(command: lsp.Command, context: { bufnr: integer })>
local commands = {}

---@type vim.lsp.Config
return {
  cmd = { "mlir-analyzer" },
  filetypes = { "mlir" },
  root_markers = { "mlir-analyzer.toml", ".git" },
  commands = commands,
  capabilities = { experimental = { commands = vim.tbl_keys(commands) } },
}
