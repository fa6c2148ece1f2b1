-- Asks for the sizes of an argument, and has the server specialize the model with them.

local M = {}

---@param place table The parameters of the request, without the sizes.
---@param sizes string
---@param buffer integer
local function request(place, sizes, buffer)
  local client = vim.lsp.get_clients({ bufnr = buffer, name = "mlir_analyzer" })[1]
  if not client then
    return vim.notify("mlir-analyzer is no longer running", vim.log.levels.WARN)
  end

  client:request("mlir/specialize", vim.tbl_extend("force", place, { sizes = sizes }), function(failure, answer)
    if failure then
      vim.notify("Cannot specialize: " .. failure.message, vim.log.levels.ERROR)
    else
      vim.lsp.util.apply_workspace_edit(answer.edit, client.offset_encoding)
    end
  end, buffer)
end

--- The server's code action runs it.
---@param place table
---@param question string
---@param buffer integer
function M.run(place, question, buffer)
  vim.ui.input({ prompt = question .. " = " }, function(sizes)
    if sizes and sizes ~= "" then
      request(place, sizes, buffer)
    end
  end)
end

return M
