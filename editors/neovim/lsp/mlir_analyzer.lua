--- What the server's code lenses run. Each command's arguments are the file's URI and a line, counted from 0.
---@type table<string, fun(command: lsp.Command, context: { bufnr: integer })>
local commands = {}

for name, task in pairs({ runTest = "run", updateTest = "update", showTestOutput = "output" }) do
  commands["mlir-analyzer." .. name] = function(command, context)
    require("mlir-analyzer.tests")[task](context.bufnr, command.arguments[2])
  end
end

commands["mlir-analyzer.evaluate"] = function(command, context)
  require("mlir-analyzer.evaluate").run(context.bufnr, command.arguments[2] --[[@as integer]])
end

commands["mlir-analyzer.specialize"] = function(command, context)
  require("mlir-analyzer.specialize").run(command.arguments[1], command.arguments[2], context.bufnr)
end

local server = require("mlir-analyzer.server")

---@type vim.lsp.Config
return {
  cmd = server.spawn,
  root_dir = server.prepare,
  filetypes = { "mlir" },
  root_markers = { "mlir-analyzer.toml", ".git" },
  commands = commands,
  capabilities = { experimental = { commands = vim.tbl_keys(commands) } },
}
