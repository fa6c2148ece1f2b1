-- The main job: edit, save ten times, read the preview and apply it.

local user = require("user")

local M = {}

local FOLDABLE = [[
func.func @typed() -> i32 {
  %half = arith.constant 617 : i32
  %whole = arith.addi %half, %half : i32
  return %whole : i32
}
]]

function M.run(server, name, text)
  user.step("ten saves of " .. name .. " reach the disk, and the preview applies as `fix` does", function()
    local expected = FOLDABLE .. text
    local path = user.open(name, expected)
    local window = vim.api.nvim_get_current_win()

    for save = 1, 10 do
      user.edit_and_save("save " .. save)
      expected = ("// save %d\n%s"):format(save, expected)
      assert(user.read(path) == expected)

      user.wait_for_preview(("// save %d\n"):format(save))
      assert(vim.api.nvim_get_current_win() == window and #vim.api.nvim_list_wins() == 2)
    end

    local folded = vim.system({ server, "fix", "--fold", "-" }, { stdin = expected .. "\n" }):wait().stdout
    assert(user.has("%whole = arith.constant 1234", user.preview()))
    assert(user.text(user.preview()) .. "\n" == folded)

    vim.cmd("MlirApply")
    vim.cmd("silent write")
    assert(user.read(path) .. "\n" == folded)
    user.assert_no_preview()
  end)
end

return M
