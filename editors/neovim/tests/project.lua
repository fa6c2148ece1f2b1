-- A project that defines a dialect, from its first opening on. It needs llvm-tblgen and MLIR's headers.

local user = require("user")

local M = {}

local TYPES = "include/paint-types.td"

---@param buffer integer
---@param code string
local function has_error(buffer, code)
  return vim.iter(vim.diagnostic.get(buffer)):any(function(diagnostic)
    return diagnostic.code == code
  end)
end

--- A new repository with a copy of the dialect and a file that uses it.
local function copy_project(fixtures)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder .. "/include", "p")
  vim.fn.mkdir(folder .. "/.git")

  for _, name in ipairs({ "picture.mlir", "paint.td", TYPES }) do
    assert(vim.uv.fs_copyfile(vim.fs.joinpath(fixtures, name), vim.fs.joinpath(folder, name)))
  end
  return folder
end

function M.run(fixtures)
  local folder = copy_project(fixtures)
  local picture

  user.step("the offer sets a project up, and its ops are then checked", function()
    vim.ui.select = function(choices, options, on_choice)
      assert(options.prompt:find("defines the dialect `paint`", 1, true), options.prompt)
      on_choice(choices[1], 1)
    end
    vim.cmd.edit({ folder .. "/picture.mlir", bang = true })
    picture = vim.api.nvim_get_current_buf()

    user.wait_for_message("Wrote ")
    user.wait_for("an error", function()
      return has_error(picture, "type-constraint")
    end)
  end)

  user.step("the status tells where the dialect comes from", function()
    vim.cmd("MlirStatus")
    user.wait_for("the status", function()
      return user.has("paint  paint.td")
    end)
  end)

  user.step("a missing include is an error in the TableGen file and in the status, until it appears", function()
    local dialect = vim.fn.bufadd(folder .. "/paint.td")
    assert(vim.uv.fs_rename(vim.fs.joinpath(folder, TYPES), folder .. "/aside.txt"))
    user.wait_for("an error in the TableGen file", function()
      return has_error(dialect, "dialect-load")
    end)

    vim.cmd("MlirStatus")
    user.wait_for("the new status", function()
      return user.has("cannot load the dialect")
    end)
    assert(#vim.api.nvim_list_wins() == 2)
    vim.cmd.close()

    assert(vim.uv.fs_rename(folder .. "/aside.txt", vim.fs.joinpath(folder, TYPES)))
    user.wait_for("the dialect to load", function()
      return not has_error(dialect, "dialect-load") and has_error(picture, "type-constraint")
    end)
  end)

  user.step("the command finds nothing to add", function()
    vim.cmd("MlirInit")
    user.wait_for_message("Found nothing to add")
  end)
end

return M
