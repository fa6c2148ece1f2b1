if vim.fn.has("nvim-0.11") == 0 then
  return vim.notify_once("mlir-analyzer needs Neovim 0.11 or later", vim.log.levels.ERROR)
end

vim.lsp.enable("mlir_analyzer")

vim.api.nvim_create_user_command("MlirPreview", function(command)
  require("mlir-analyzer.preview").show(command.fargs)
end, {
  nargs = "*",
  desc = "Show what MLIR passes would do to this file",
  complete = function(typed)
    return require("mlir-analyzer.preview").complete_pass(typed)
  end,
})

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
