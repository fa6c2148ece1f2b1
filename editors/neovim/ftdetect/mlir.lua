vim.filetype.add({ extension = { mlir = "mlir", ttir = "mlir", ttgir = "mlir" } })

--- The filetypes that Neovim gives to `.log`, `.txt` and unknown extensions.
---@type string[]
local PLAIN_FILETYPES = { "", "log", "text", "conf" }

vim.api.nvim_create_autocmd({ "BufReadPost", "StdinReadPost" }, {
  group = vim.api.nvim_create_augroup("mlir-analyzer.detect", {}),
  desc = "Recognize an MLIR pass log, whatever its extension",
  callback = function(event)
    if
      vim.list_contains(PLAIN_FILETYPES, vim.bo[event.buf].filetype)
      and require("mlir-analyzer.logs.detect").is_log(event.buf)
    then
      vim.bo[event.buf].filetype = "mlir"
    end
  end,
})
