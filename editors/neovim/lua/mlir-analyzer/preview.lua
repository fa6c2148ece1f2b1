-- Shows what passes would do to a buffer, in a read-only diff split.

local M = {}

---@class mlir.Preview The server's answer.
---@field text string
---@field version integer
---@field edits lsp.TextEdit[]
---@field notes string[]

---@class mlir.Shown
---@field source integer The buffer that is previewed.
---@field buffer integer
---@field preview mlir.Preview

---@type mlir.Shown?
local shown

---@param buffer integer
---@return vim.lsp.Client?
local function client_of(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = "mlir_analyzer" })[1]
end

---@param client vim.lsp.Client
---@param name string
---@return any
local function setting(client, name)
  return vim.tbl_get(client.settings, "mlir-analyzer", "preview", name)
end

---@param buffer integer
---@return integer
local function source_of(buffer)
  buffer = buffer == 0 and vim.api.nvim_get_current_buf() or buffer
  return shown and shown.buffer == buffer and shown.source or buffer
end

local function close()
  if shown and vim.api.nvim_buf_is_valid(shown.buffer) then
    vim.api.nvim_buf_delete(shown.buffer, { force = true })
  end
  shown = nil
end

---@param window integer
---@param command string
local function run_in(window, command)
  vim.api.nvim_win_call(window, function()
    vim.cmd(command)
  end)
end

---@param window integer The window of the previewed buffer.
---@return integer buffer
local function open_split(window)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].bufhidden = "wipe"
  vim.api.nvim_buf_set_name(buffer, "mlir-preview")
  run_in(vim.api.nvim_open_win(buffer, false, { split = "right", win = window }), "diffthis")
  run_in(window, "diffthis")
  vim.bo[buffer].filetype = "mlir"
  vim.api.nvim_create_autocmd("BufWipeout", {
    buffer = buffer,
    callback = function()
      shown = nil
      if vim.api.nvim_win_is_valid(window) then
        run_in(window, "diffoff")
      end
    end,
  })
  return buffer
end

---@param source integer
---@param preview mlir.Preview
local function show(source, preview)
  local window = vim.fn.bufwinid(source)
  if window == -1 then
    return
  end
  if shown and shown.source ~= source then
    close()
  end
  local buffer = shown and shown.buffer or open_split(window)
  shown = { source = source, buffer = buffer, preview = preview }
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, vim.split(preview.text:gsub("\r?\n$", ""), "\r?\n"))
  vim.bo[buffer].modifiable = false
end

---@param buffer integer
---@param passes string[]? By default those of the setting `preview.passes`.
---@param quietly boolean Whether to say nothing if there is nothing to show.
function M.request(buffer, passes, quietly)
  local source = source_of(buffer)
  local client = client_of(source)
  if not client then
    return vim.notify("mlir-analyzer is not attached; see :checkhealth mlir-analyzer", vim.log.levels.WARN)
  end
  local params = {
    textDocument = { uri = vim.uri_from_bufnr(source) },
    passes = passes or setting(client, "passes") or { "fold" },
  }
  client:request("mlir/preview", params, function(failure, preview)
    if failure then
      return vim.notify(failure.message, vim.log.levels.ERROR)
    elseif #preview.edits > 0 then
      show(source, preview)
    elseif shown and shown.source == source then
      close()
    end
    local notes = #preview.edits == 0 and { "Nothing changes.", unpack(preview.notes) } or preview.notes
    if #notes > 0 and not quietly then
      vim.notify(table.concat(notes, "\n"))
    end
  end, source)
end

---@param buffer integer
function M.on_save(buffer)
  local client = client_of(buffer)
  if client and setting(client, "onSave") ~= false then
    M.request(buffer, nil, true)
  end
end

function M.apply()
  local client = shown and client_of(shown.source)
  if not (shown and client) then
    return vim.notify("There is no preview to apply; see :MlirPreview", vim.log.levels.WARN)
  end
  local source, preview = shown.source, shown.preview
  if vim.lsp.util.buf_versions[source] ~= preview.version then
    return vim.notify("The file has changed since the preview; run :MlirPreview again", vim.log.levels.WARN)
  end
  close()
  vim.lsp.util.apply_text_edits(preview.edits, source, client.offset_encoding)
end

---@param typed string
---@return string[]
function M.complete_pass(typed)
  local client = client_of(source_of(0))
  local passes = client and vim.tbl_get(client.server_capabilities, "experimental", "passes") or {}
  local names = vim.iter(passes):map(function(pass)
    return vim.startswith(pass.name, typed) and pass.name or nil
  end)
  return names:totable()
end

return M
