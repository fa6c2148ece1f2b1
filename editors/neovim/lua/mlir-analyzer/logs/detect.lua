-- A pass log may have any extension, so it is known by its text.

local M = {}

--- The compiler's messages may come before the first dump.
local SEARCHED_LINES = 1000

local HEADER = vim.regex([[\C^\(\e\[[0-9;]*m\)*// \(-----//\|\*\*\*\) IR Dump ]])

---@param buffer integer
---@return boolean
function M.is_log(buffer)
  for row = 0, math.min(vim.api.nvim_buf_line_count(buffer), SEARCHED_LINES) - 1 do
    if HEADER:match_line(buffer, row) then
      return true
    end
  end
  return false
end

return M
