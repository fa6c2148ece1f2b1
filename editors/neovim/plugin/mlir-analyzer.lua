if vim.fn.has("nvim-0.11") == 0 then
  return vim.notify_once("mlir-analyzer needs Neovim 0.11 or later", vim.log.levels.ERROR)
end

vim.lsp.enable("mlir_analyzer")

vim.api.nvim_create_user_command("MlirPreview", function(command)
  require("mlir-analyzer.preview").show({ passes = command.fargs })
end, {
  nargs = "*",
  desc = "Show what MLIR passes would do to this file",
  complete = function(typed)
    return require("mlir-analyzer.preview").complete_pass(typed)
  end,
})

--- The cursor's line, counted from 0. With a bang, a command is about the whole file.
---@param command vim.api.keyset.create_user_command.command_args
---@return integer?
local function chunk_line(command)
  return not command.bang and vim.fn.line(".") - 1 or nil
end

vim.api.nvim_create_user_command("MlirCompilerPreview", function(command)
  require("mlir-analyzer.preview.compiler").show(command.args, chunk_line(command))
end, {
  nargs = "*",
  bang = true,
  desc = "Show what your compiler's passes would do to this chunk, or with ! to the file",
  complete = function(typed)
    return require("mlir-analyzer.preview.compiler").complete_pass(typed)
  end,
})

vim.api.nvim_create_user_command("MlirTest", function(command)
  require("mlir-analyzer.tests").run(0, chunk_line(command))
end, { bang = true, desc = "Run this chunk of the test, or with ! the file" })

vim.api.nvim_create_user_command("MlirTestUpdate", function(command)
  require("mlir-analyzer.tests").update(0, chunk_line(command))
end, { bang = true, desc = "Rewrite the failing checks of this chunk, or with ! of the file" })

vim.api.nvim_create_user_command("MlirTestOutput", function(command)
  require("mlir-analyzer.tests").output(0, chunk_line(command))
end, { bang = true, desc = "Show what FileCheck is given for this chunk, or with ! for the file" })

vim.api.nvim_create_user_command("MlirApply", function()
  require("mlir-analyzer.preview").apply()
end, { desc = "Apply the MLIR preview" })

vim.api.nvim_create_user_command("MlirEvaluate", function(command)
  local buffer = vim.api.nvim_get_current_buf()
  if command.bang then
    return require("mlir-analyzer.evaluate").clear(buffer)
  end
  require("mlir-analyzer.evaluate").run(buffer, vim.fn.line(".") - 1)
end, { bang = true, desc = "Run the MLIR function at the cursor and show its values; with !, clear them" })

vim.api.nvim_create_user_command("MlirInit", function()
  require("mlir-analyzer.project").init()
end, { desc = "List the project's MLIR dialects in its mlir-analyzer.toml" })

vim.api.nvim_create_user_command("MlirStatus", function()
  require("mlir-analyzer.project").show_status()
end, { desc = "Show which MLIR dialects are loaded, and from where" })

vim.api.nvim_create_user_command("MlirChooseServer", function()
  require("mlir-analyzer.server").choose()
end, { desc = "Choose whether the server in the project's virtual environment runs" })

vim.api.nvim_create_user_command("MlirBuildParsers", function()
  require("mlir-analyzer.parsers").build()
end, { desc = "Compile the tree-sitter parsers for MLIR" })

vim.api.nvim_create_autocmd("BufWritePost", {
  group = vim.api.nvim_create_augroup("mlir-analyzer", {}),
  desc = "Preview folds on save",
  callback = function(event)
    if vim.bo[event.buf].filetype == "mlir" then
      require("mlir-analyzer.preview").on_save(event.buf)
    end
  end,
})

vim.api.nvim_create_autocmd({ "BufReadCmd", "BufWriteCmd" }, {
  group = vim.api.nvim_create_augroup("mlir-analyzer.bytecode", {}),
  pattern = { "*.mlirbc", "*.mlir.bc" },
  desc = "Edit MLIR bytecode as text",
  callback = function(event)
    local bytecode = require("mlir-analyzer.bytecode")
    local act = event.event == "BufReadCmd" and bytecode.read or bytecode.write
    act(event.buf, event.match)
  end,
})

vim.api.nvim_create_autocmd("LspProgress", {
  group = vim.api.nvim_create_augroup("mlir-analyzer.status", {}),
  desc = "Tell what the MLIR server is doing",
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == "mlir_analyzer" then
      require("mlir-analyzer.status").on_progress(client.id, event.data.params)
    end
  end,
})
