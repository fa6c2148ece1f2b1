-- Chooses and starts the server. A `cmd` that the user has configured always wins.

local environment = require("mlir-analyzer.environment")

local M = {}

local NAME = "mlir_analyzer"

---@param buffer integer
---@return string?
function M.root(buffer)
  return vim.fs.root(buffer, vim.lsp.config[NAME].root_markers)
end

---@param root string?
---@return string
function M.program(root)
  local configured = vim.lsp.config[NAME].cmd
  if type(configured) == "table" then
    return configured[1]
  end

  local own = environment.find(root)
  return own and environment.is_allowed(own) and own or "mlir-analyzer"
end

--- The default `cmd`.
---@param dispatchers vim.lsp.rpc.Dispatchers
---@param config vim.lsp.ClientConfig? Neovim gives it from 0.11.3 on
---@return vim.lsp.rpc.PublicClient
function M.spawn(dispatchers, config)
  config = config or { root_dir = M.root(0) }
  local options = { cwd = config.cmd_cwd, env = config.cmd_env, detached = config.detached }

  return vim.lsp.rpc.start({ M.program(config.root_dir) }, dispatchers, options)
end

---@return boolean
local function is_configured()
  return vim.lsp.config[NAME].cmd ~= M.spawn
end

--- The default `root_dir`. The server starts once `on_root` is called, so this is where a question can hold it back.
---@param buffer integer
---@param on_root fun(root: string?)
function M.prepare(buffer, on_root)
  local root = M.root(buffer)
  if is_configured() then
    return on_root(root)
  end

  local function go_on()
    if vim.fn.executable(M.program(root)) == 0 then
      vim.notify_once("cannot find mlir-analyzer; see :checkhealth mlir-analyzer", vim.log.levels.WARN)
    elseif vim.api.nvim_buf_is_valid(buffer) then
      on_root(root)
    end
  end

  local own = environment.find(root)
  if own and not environment.is_decided(own) then
    environment.ask(own, go_on)
  else
    go_on()
  end
end

--- Starts the server of the buffer's project, unless it runs already. It asks nothing, and attaches to nothing.
---@param buffer integer
---@return vim.lsp.Client?
function M.start(buffer)
  local config = vim.deepcopy(vim.lsp.config[NAME])
  if type(config.root_dir) ~= "string" then
    config.root_dir = M.root(buffer)
  end

  local id = vim.lsp.start(config, { bufnr = buffer, attach = false })
  return id and vim.lsp.get_client_by_id(id)
end

--- Asks about the project's own server again, and restarts with the answer.
function M.choose()
  local buffer = vim.api.nvim_get_current_buf()
  local own = environment.find(M.root(buffer))
  if is_configured() then
    return vim.notify("Your configuration's `cmd` chooses the server.", vim.log.levels.WARN)
  elseif not own then
    return vim.notify("This project has no mlir-analyzer in .venv or venv.", vim.log.levels.WARN)
  end

  environment.ask(own, function()
    local buffers = { [buffer] = vim.bo[buffer].filetype == "mlir" or nil }
    for _, client in ipairs(vim.lsp.get_clients({ bufnr = buffer, name = NAME })) do
      buffers = vim.tbl_extend("force", buffers, client.attached_buffers)
      client:stop(true)
    end

    local client = M.start(buffer)
    for attached in pairs(client and buffers or {}) do
      vim.lsp.buf_attach_client(attached, client.id)
    end
  end)
end

return M
