-- What a user does and sees in Neovim.

local M = {}

--- What has been shown since the last `wait_for_message`.
local messages = {}

vim.notify = function(message)
  table.insert(messages, message)
end
vim.lsp.handlers["window/showMessage"] = function(_, params)
  table.insert(messages, params.message)
end

function M.step(name, run)
  run()
  io.stdout:write("ok - ", name, "\n")
end

function M.wait_for(what, condition)
  assert(vim.wait(60000, condition, 10), "waited in vain for " .. what)
end

function M.wait_for_message(needle)
  local found
  M.wait_for(needle, function()
    found = vim.iter(messages):find(function(message)
      return message:find(needle, 1, true) ~= nil
    end)
    return found ~= nil
  end)
  messages = {}
  return found
end

function M.read(path)
  return table.concat(vim.fn.readfile(path), "\n")
end

function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), "\n")
end

function M.has(needle, buffer)
  return M.text(buffer):find(needle, 1, true) ~= nil
end

--- Writes a file in a folder of its own, and edits it.
function M.open(name, text)
  local path = vim.fs.joinpath(vim.fn.tempname(), name)
  vim.fn.mkdir(vim.fs.dirname(path), "p")
  vim.fn.writefile(vim.split(text, "\n"), path)

  vim.cmd.edit({ path, bang = true })
  M.wait_for("the server", function()
    return #vim.lsp.get_clients({ bufnr = 0 }) > 0
  end)
  return path
end

--- Adds a comment as the first line.
function M.edit(comment)
  vim.fn.append(0, "// " .. comment)
  -- Neovim sends this when it waits for a key, which a script never does.
  vim.api.nvim_exec_autocmds("TextChanged", { buffer = 0 })
end

function M.edit_and_save(comment)
  M.edit(comment)
  vim.cmd("silent write")
end

--- The preview's buffer, if there is one.
function M.preview()
  local buffer = vim.fn.bufnr("mlir-preview")
  return buffer > 0 and buffer or nil
end

function M.wait_for_preview(needle)
  M.wait_for("a preview with " .. needle, function()
    return M.preview() ~= nil and M.has(needle, M.preview())
  end)
end

--- Waits for the answers to all requests, and checks that none of them has opened a preview.
function M.assert_no_preview()
  M.wait_for("the answers", function()
    return vim.iter(vim.lsp.get_clients()):all(function(client)
      return not vim.iter(pairs(client.requests)):any(function(_, request)
        return request.method == "mlir/preview" and request.type == "pending"
      end)
    end)
  end)
  assert(not M.preview())
end

return M
