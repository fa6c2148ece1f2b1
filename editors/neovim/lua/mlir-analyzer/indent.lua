-- Indents by the line above, so that it needs neither a parser nor the server.

local M = {}

---@param line integer
---@return string
local function code_of(line)
  return vim.trim((vim.fn.getline(line):gsub('"[^"]*"', '""'):gsub("//.*", "")))
end

---@param line integer
---@return integer
function M.of_line(line)
  local above = vim.fn.prevnonblank(line - 1)
  local opens = code_of(above):find("{$") or code_of(above):find("^%^.*:$")
  local closes = code_of(line):find("^[}^]")
  return math.max(0, vim.fn.indent(above) + vim.fn.shiftwidth() * ((opens and 1 or 0) - (closes and 1 or 0)))
end

return M
