-- The tab page that shows what a pass changed, or how two files differ. There is at most one.

local views = require("mlir-analyzer.views")

local M = {}

M.BEFORE = "mlir-diff://before"
M.AFTER = "mlir-diff://after"

---@class mlir.Diff
---@field before string
---@field after string
---@field lines integer[] For each line of `after`, its line in the dump.

---@param before integer
---@param after integer
local function enter_tab(before, after)
  local window = vim.fn.win_findbuf(after)[1]
  if window then
    vim.api.nvim_set_current_win(window)
  else
    vim.cmd.sbuffer({ after, mods = { tab = vim.fn.tabpagenr() } })
  end

  if vim.fn.bufwinid(before) == -1 then
    vim.api.nvim_open_win(before, false, { split = "left" })
  end
end

---@param title string
---@param diff mlir.Diff
---@param line integer? A line of the dump. Without one, the cursor goes to the first change.
function M.show(title, diff, line)
  local before = views.buffer(M.BEFORE, diff.before)
  local after = views.buffer(M.AFTER, diff.after)
  enter_tab(before, after)

  for buffer, label in pairs({ [before] = "Before", [after] = title }) do
    vim.api.nvim_win_call(vim.fn.bufwinid(buffer), function()
      vim.bo.filetype = "mlir"
      vim.wo[0][0].winbar = label:gsub("%%", "%%%%")
      vim.cmd.diffthis()
    end)

    vim.keymap.set("n", "]p", "<Cmd>MlirNextPass<CR>", { buffer = buffer })
    vim.keymap.set("n", "[p", "<Cmd>MlirPreviousPass<CR>", { buffer = buffer })
    vim.keymap.set("n", "q", "<Cmd>tabclose<CR>", { buffer = buffer })
  end
  vim.cmd.diffupdate()

  local row = line and vim.fn.index(diff.lines, line) + 1 or 0
  vim.fn.cursor(math.max(row, 1), 1)
  if row == 0 and vim.fn.diff_hlID(1, 1) == 0 then
    vim.cmd("silent! normal! ]c")
  end
end

return M
