-- Draws a rule after each line that splits a file into chunks. Only lines that are drawn are looked at.

local M = {}

local namespace = vim.api.nvim_create_namespace("mlir-analyzer.dividers")

--- A line can hold megabytes of weights, and a separator is known by its start.
local PREFIX_BYTES = 100

---@param line string
---@return boolean
local function is_separator(line)
  local rest = line:match("^%s*// %-%-%-%-%-%s*(.*)")
  return rest ~= nil and (rest == "" or vim.startswith(rest, "//"))
end

---@param window integer
---@param buffer integer
---@param row integer
local function draw_line(_, window, buffer, row)
  if not is_separator(vim.api.nvim_buf_get_text(buffer, row, 0, row, PREFIX_BYTES, {})[1]) then
    return
  end

  local rule = ("─"):rep(vim.api.nvim_win_get_width(window))
  vim.api.nvim_buf_set_extmark(buffer, namespace, row, 0, { virt_text = { { rule, "MlirDivider" } }, ephemeral = true })
end

function M.enable()
  vim.api.nvim_set_hl(0, "MlirDivider", { link = "Comment", default = true })
  vim.api.nvim_set_decoration_provider(namespace, {
    on_win = function(_, _, buffer)
      return vim.bo[buffer].filetype == "mlir"
    end,
    on_line = draw_line,
  })
end

return M
