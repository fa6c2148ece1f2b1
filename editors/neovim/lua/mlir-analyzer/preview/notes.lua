-- Shows what the passes of a preview left undone or assumed.

local M = {}

local TITLE = "Notes of the MLIR preview"

--- A message quotes no more notes than this. The location list has them all.
local MAX_QUOTED = 5

--- Puts the notes in the window's location list. Another list there is pushed back, as by `:lgrep`.
---@param window integer
---@param preview mlir.Preview
function M.list(window, preview)
  local is_listed = vim.fn.getloclist(window, { title = true }).title == TITLE
  if #preview.notes == 0 and not is_listed then
    return
  end

  local items = {}
  for index, sentence in ipairs(preview.notes) do
    local range = vim.tbl_get(preview, "noteRanges", index)
    items[index] = { bufnr = vim.api.nvim_win_get_buf(window), lnum = range and range.start.line + 1, text = sentence }
  end
  vim.fn.setloclist(window, {}, is_listed and "r" or " ", { title = TITLE, items = items })
end

---@param preview mlir.Preview
---@return boolean
function M.has_changes(preview)
  return #preview.edits > 0 or preview.before ~= nil and preview.before ~= preview.text
end

--- One line, so that a save does not end in a prompt to press Enter.
---@param flags string
---@param preview mlir.Preview
---@return string
function M.summary(flags, preview)
  local has_notes = #preview.notes > 0
  if not M.has_changes(preview) then
    return flags .. (has_notes and " changes nothing." or " finds nothing to change.")
  end

  local help = preview.before and "In the preview, ]c goes to a change" or "]c goes to a change, :MlirApply applies all"
  return help .. (has_notes and ", :lopen lists the notes." or ".")
end

--- The summary, and then each note on a line of its own.
---@param flags string
---@param preview mlir.Preview
---@return string
function M.report(flags, preview)
  local lines = vim.list_extend({ M.summary(flags, preview) }, preview.notes, 1, MAX_QUOTED)
  if #preview.notes > MAX_QUOTED then
    table.insert(lines, (":lopen lists all %d notes."):format(#preview.notes))
  end
  return table.concat(lines, "\n")
end

return M
