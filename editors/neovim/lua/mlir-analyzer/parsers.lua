-- Builds and starts the two tree-sitter parsers: one for structure, and one for the tokens of an op.

local M = {}

--- In a larger file only the server highlights.
local MAX_BYTES = 1024 * 1024

--- Each language, and its sources under `grammar/`.
---@type table<string, string[]>
local SOURCES = { mlir = { "src/parser.c", "src/scanner.c" }, mlir_tokens = { "tokens/src/parser.c" } }

---@return boolean
function M.are_built()
  return vim.iter(SOURCES):all(function(language)
    return vim.treesitter.language.add(language) == true
  end)
end

---@param buffer integer
function M.attach(buffer)
  if vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer)) <= MAX_BYTES and M.are_built() then
    vim.treesitter.start(buffer, "mlir")
  end
end

function M.build()
  local own_file = assert(vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2)))
  local grammar = vim.fs.normalize(vim.fs.joinpath(own_file, "../../../../../grammar"))
  local site = vim.fs.joinpath(vim.fn.stdpath("data"), "site")
  vim.fn.mkdir(vim.fs.joinpath(site, "parser"), "p")
  for language, sources in pairs(SOURCES) do
    local library = vim.fs.joinpath(site, "parser", language .. ".so")
    local command = { vim.env.CC or "cc", "-O2", "-shared", "-fPIC", "-o", library, unpack(sources) }
    local result = vim.system(command, { cwd = grammar }):wait()
    assert(result.code == 0, ("cannot compile the parser %s:\n%s"):format(language, result.stderr))
    assert(vim.treesitter.language.add(language, { path = library }))
  end
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.bo[buffer].filetype == "mlir" then
      M.attach(buffer)
    end
  end
end

return M
