-- Decides when a preview opens, follows the buffer, closes and applies.

local notes = require("mlir-analyzer.preview.notes")
local split = require("mlir-analyzer.preview.split")

local M = {}

--- An open preview is made again once typing has paused for this long.
local FOLLOW_DELAY_MS = 300

---@class mlir.Preview The server's answer.
---@field text string
---@field before string? For the passes of the user's compiler: what that prints without them.
---@field version integer
---@field edits lsp.TextEdit[]
---@field notes string[]
---@field noteRanges lsp.Range[]?

---@class mlir.Passes
---@field passes string[]
---@field compiler boolean? Whether they are those of the user's compiler.
---@field line integer? For those: a line of the one chunk to take.

---@class mlir.Shown
---@field preview mlir.Preview
---@field chosen mlir.Passes
---@field has_chosen_passes boolean Whether the user named the passes. A save then keeps them.

--- What the split shows. It means nothing once the split is closed.
---@type mlir.Shown
local shown

--- The request that has not been answered yet.
---@type { client: vim.lsp.Client, id: integer? }?
local pending

local follow_timer = assert(vim.uv.new_timer())

---@param buffer integer
---@return vim.lsp.Client?
local function client_of(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = "mlir_analyzer" })[1]
end

---@param client vim.lsp.Client
---@param name string With dots, as in the manual.
---@return any
local function setting(client, name)
  return vim.tbl_get(client.settings, "mlir-analyzer", unpack(vim.split(name, ".", { plain = true })))
end

---@param client vim.lsp.Client
---@return string[]
local function default_passes(client)
  return setting(client, "preview.passes") or { "fold" }
end

--- The current buffer, or in the split the one that is previewed.
---@return integer
function M.current_source()
  local buffer = vim.api.nvim_get_current_buf()
  return split.owns(buffer) and split.source() or buffer
end

--- The passes as a command line spells them.
---@param passes string[]
---@return string
local function flags_of(passes)
  local flags = vim.tbl_map(function(pass)
    return pass:find("(", 1, true) and pass or "--" .. pass:gsub("^%-+", "")
  end, passes)
  return table.concat(flags, " ")
end

--- Whether the buffer is a lit test, whose input must stay unfolded.
---@param buffer integer
---@return boolean
local function has_run_line(buffer)
  return vim.iter(vim.api.nvim_buf_get_lines(buffer, 0, -1, false)):any(function(line)
    return line:find("^%s*//+%s*RUN:") ~= nil
  end)
end

---@param source integer
---@return boolean
local function is_current(source)
  return vim.lsp.util.buf_versions[source] == shown.preview.version
end

--- Cancels an earlier request, so that answers cannot come out of order. Drops the answer if the buffer is out of view.
---@param client vim.lsp.Client
---@param source integer
---@param chosen mlir.Passes
---@param on_answer fun(preview: mlir.Preview, window: integer)
local function request(client, source, chosen, on_answer)
  if pending and pending.id then
    pending.client:cancel_request(pending.id)
  end
  local this_request = { client = client }
  pending = this_request

  local params = vim.tbl_extend("error", { textDocument = { uri = vim.uri_from_bufnr(source) } }, chosen)
  local _, id = client:request("mlir/preview", params, function(failure, preview)
    if pending ~= this_request then
      return
    end
    pending = nil

    local window = split.window_of(source)
    if failure then
      vim.notify(failure.message, vim.log.levels.ERROR)
    elseif window then
      on_answer(preview, window)
    end
  end, source)
  this_request.id = id
end

--- Brings the open preview up to date.
---@param closes_if_empty boolean
local function follow(closes_if_empty)
  local source = split.source()
  local client = source and client_of(source)
  if not (source and client) then
    return
  end

  request(client, source, shown.chosen, function(preview, window)
    if split.source() ~= source then
      return
    end

    shown.preview = preview
    notes.list(window, preview)
    -- With a note, as for an error that is about to be mended, the split stays where it is.
    if closes_if_empty and not notes.has_changes(preview) and #preview.notes == 0 then
      return split.close()
    end

    split.set_text(preview.text, preview.before)
    M.on_change(source)
  end)
end

--- Makes the preview follow the buffer, once typing pauses.
---@param buffer integer
function M.on_change(buffer)
  if buffer ~= split.source() then
    return
  end

  follow_timer:start(
    FOLLOW_DELAY_MS,
    0,
    vim.schedule_wrap(function()
      -- The answer to a pending request comes back here.
      if not pending and buffer == split.source() and not is_current(buffer) then
        follow(false)
      end
    end)
  )
end

---@param window integer
---@param wanted mlir.Shown
local function open(window, wanted)
  local source = vim.api.nvim_win_get_buf(window)
  local file = vim.fs.basename(vim.api.nvim_buf_get_name(source))
  local name = ("%s after %s"):format(file, flags_of(wanted.chosen.passes))

  split.open(window, name, wanted.preview.before and file .. " as printed", function()
    vim.b[source].mlir_preview_dismissed = true
  end)
  shown = wanted
  vim.api.nvim_create_autocmd({ "TextChanged", "TextChangedI", "BufReadPost" }, {
    group = vim.api.nvim_create_augroup("mlir-analyzer.follow", {}),
    buffer = source,
    callback = function()
      M.on_change(source)
    end,
  })

  split.set_text(wanted.preview.text, wanted.preview.before)
  M.on_change(source)
end

--- Previews passes on the current buffer, because the user has asked.
---@param chosen mlir.Passes Without any pass, those of the setting `preview.passes`.
function M.show(chosen)
  local source = M.current_source()
  local client = client_of(source)
  if not client then
    return vim.notify("mlir-analyzer is not attached; see :checkhealth mlir-analyzer", vim.log.levels.WARN)
  end

  vim.b[source].mlir_preview_dismissed = nil
  local has_chosen_passes = #chosen.passes > 0
  local wanted = has_chosen_passes and chosen or { passes = default_passes(client) }
  request(client, source, wanted, function(preview, window)
    notes.list(window, preview)
    if notes.has_changes(preview) then
      open(window, { preview = preview, chosen = wanted, has_chosen_passes = has_chosen_passes })
    else
      split.close()
    end
    vim.notify(notes.report(flags_of(wanted.passes), preview))
  end)
end

---@param client vim.lsp.Client
---@param buffer integer
---@return boolean
local function opens_on_save(client, buffer)
  if setting(client, "preview.onSave") == false or vim.b[buffer].mlir_preview_dismissed then
    return false
  end

  local window = split.window_of(buffer)
  local is_in_users_diff = window and vim.wo[window].diff and split.source() ~= buffer
  if not window or is_in_users_diff then
    return false
  end
  return setting(client, "preview.inTests") == true or not has_run_line(buffer)
end

---@param buffer integer
function M.on_save(buffer)
  local client = client_of(buffer)
  if not client then
    return
  end

  local passes = default_passes(client)
  if split.source() == buffer and (shown.has_chosen_passes or vim.deep_equal(shown.chosen.passes, passes)) then
    return follow(true)
  end
  if not opens_on_save(client, buffer) then
    return
  end

  request(client, buffer, { passes = passes }, function(preview, window)
    if #preview.edits > 0 then
      notes.list(window, preview)
      open(window, { preview = preview, chosen = { passes = passes }, has_chosen_passes = false })
      vim.notify(notes.summary(flags_of(passes), preview))
    end
  end)
end

function M.apply()
  local source = split.source()
  local client = source and client_of(source)
  if not (source and client and split.window_of(source)) then
    return vim.notify("No preview is in view; see :MlirPreview", vim.log.levels.WARN)
  end
  if shown.chosen.compiler then
    return vim.notify("Your compiler's print has no comments, so it is not applied.", vim.log.levels.WARN)
  end
  if not is_current(source) then
    follow(false)
    return vim.notify("The preview was out of date. Read the new one, and apply that.", vim.log.levels.WARN)
  end

  split.close()
  vim.lsp.util.apply_text_edits(shown.preview.edits, source, client.offset_encoding)
end

---@param typed string
---@return string[]
function M.complete_pass(typed)
  local client = client_of(M.current_source())
  local passes = client and vim.tbl_get(client.server_capabilities, "experimental", "passes") or {}
  local names = vim.iter(passes):map(function(pass)
    return vim.startswith(pass.name, typed) and pass.name or nil
  end)
  return names:totable()
end

return M
