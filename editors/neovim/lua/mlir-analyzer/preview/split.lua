-- The read-only diff split that shows a preview. There is at most one.

local M = {}

--- What a diff needs of a window. `:diffthis` would also replace the user's folds, which `:diffoff` cannot bring back.
---@type table<string, boolean>
local DIFF_OPTIONS = { diff = true, scrollbind = true, wrap = false }

---@class mlir.Split
---@field source integer The buffer that is previewed.
---@field buffer integer
---@field before integer? The buffer that the diff is against, if that is not the source.
---@field saved table<string, boolean> The options that the source's window had.
---@field group integer The autocommands that end the split.

---@type mlir.Split?
local split

---@param window integer
---@param options table<string, boolean>
local function set_options(window, options)
  for name, value in pairs(options) do
    vim.api.nvim_set_option_value(name, value, { win = window, scope = "local" })
  end
end

--- Gives the source's windows their options back, and forgets the split.
---@return integer[] buffers The split's buffers, which are still to be deleted.
local function release()
  local released = split
  if not released then
    return {}
  end
  split = nil
  vim.api.nvim_del_augroup_by_id(released.group)

  -- A window that was split off from the source's has taken over its options.
  for _, window in ipairs(vim.fn.win_findbuf(released.source)) do
    if vim.wo[window].diff then
      set_options(window, released.saved)
    end
  end
  return { released.buffer, released.before }
end

---@param buffers integer[]
local function delete(buffers)
  for _, buffer in ipairs(buffers) do
    if vim.api.nvim_buf_is_valid(buffer) then
      vim.api.nvim_buf_delete(buffer, { force = true })
    end
  end
end

function M.close()
  delete(release())
end

--- Neovim remembers the options that a buffer left its window with, and sets them when it is shown again.
---@param closed mlir.Split
---@param window integer The source's window.
local function restore_on_return(closed, window)
  vim.api.nvim_create_autocmd("BufWinEnter", {
    buffer = closed.source,
    callback = function()
      local current = vim.api.nvim_get_current_win()
      if vim.wo[current].diff and M.source() ~= closed.source then
        set_options(current, closed.saved)
      end

      local is_done = current == window or not vim.api.nvim_win_is_valid(window)
      return is_done
    end,
  })
end

---@param opened mlir.Split
---@param window integer The source's window.
---@param on_closed_by_user fun()
local function watch(opened, window, on_closed_by_user)
  ---@param event string
  ---@param buffer integer?
  ---@param callback fun()
  local function on(event, buffer, callback)
    vim.api.nvim_create_autocmd(event, { group = opened.group, buffer = buffer, callback = callback })
  end

  for _, buffer in ipairs({ opened.buffer, opened.before }) do
    on("BufWipeout", buffer, function()
      vim.schedule_wrap(delete)(release())
      on_closed_by_user()
    end)
  end

  -- Otherwise `:wq` would leave the user in the preview.
  on("QuitPre", opened.source, function()
    if vim.api.nvim_get_current_win() == window then
      M.close()
    end
  end)

  -- No window may close while a buffer is leaving its own, so the split is deleted later.
  local function on_source_gone()
    restore_on_return(opened, window)
    vim.schedule_wrap(delete)(release())
  end
  on("BufWinLeave", opened.source, on_source_gone)

  -- That event does not come while another window shows the source too.
  on("BufWinEnter", nil, function()
    if vim.api.nvim_win_is_valid(window) and vim.api.nvim_win_get_buf(window) ~= opened.source then
      on_source_gone()
    end
  end)
end

---@param source integer
---@return integer? window
function M.window_of(source)
  if vim.api.nvim_get_current_buf() == source then
    return vim.api.nvim_get_current_win()
  end
  local window = vim.fn.bufwinid(source)
  return window ~= -1 and window or nil
end

---@param window integer
---@param side "right"|"above"
---@param name string
---@return integer buffer
---@return integer window
local function open_side(window, side, name)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].bufhidden = "wipe"
  vim.api.nvim_buf_set_name(buffer, name)

  local opened = vim.api.nvim_open_win(buffer, false, { split = side, win = window })
  vim.bo[buffer].filetype = "mlir"
  set_options(opened, DIFF_OPTIONS)
  return buffer, opened
end

--- Opens an empty split beside the window, which keeps the cursor.
---@param window integer
---@param name string
---@param before_name string? With this, the diff is against a second split above the first.
---@param on_closed_by_user fun()
function M.open(window, name, before_name, on_closed_by_user)
  M.close()

  local saved = {}
  for option in pairs(DIFF_OPTIONS) do
    saved[option] = vim.wo[window][option]
  end

  local buffer, beside = open_side(window, "right", "mlir-preview: " .. name)
  local before = before_name and open_side(beside, "above", "mlir-before: " .. before_name)
  if not before then
    set_options(window, DIFF_OPTIONS)
  end

  local group = vim.api.nvim_create_augroup("mlir-analyzer.split", {})
  split = { source = vim.api.nvim_win_get_buf(window), buffer = buffer, before = before, saved = saved, group = group }
  watch(split, window, on_closed_by_user)
end

---@param buffer integer
---@param text string
local function fill(buffer, text)
  local lines = vim.split(text:gsub("\r?\n$", ""), "\r?\n")

  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].modifiable = false
end

---@param text string
---@param before string?
function M.set_text(text, before)
  local shown = assert(split)

  fill(shown.buffer, text)
  if shown.before and before then
    fill(shown.before, before)
  end
end

--- The buffer that is previewed, while the split is open.
---@return integer?
function M.source()
  return split and split.source
end

---@param buffer integer
---@return boolean
function M.owns(buffer)
  return split ~= nil and (buffer == split.buffer or buffer == split.before)
end

return M
