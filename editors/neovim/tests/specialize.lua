-- A model with symbolic dims: its hints, and the action that makes it static.

local user = require("user")

local M = {}

--- Takes the action on `%x`, and answers its question.
local function specialize(answer)
  local question
  vim.ui.select = function(actions, options, on_choice)
    on_choice(vim.iter(actions):find(function(action)
      return options.format_item(action):find("Specialize %x", 1, true) ~= nil
    end))
  end
  vim.ui.input = function(options, on_confirm)
    question = options.prompt
    on_confirm(answer)
  end

  vim.fn.cursor(1, 1)
  assert(vim.fn.search("@main(\\zs%x") > 0)
  vim.lsp.buf.code_action()
  user.wait_for("the question", function()
    return question ~= nil
  end)
  return question
end

function M.run(model)
  user.open("scaled.mlir", user.read(model))
  local original = user.text()

  user.step("hints are in the names of the file", function()
    vim.lsp.inlay_hint.enable(true, { bufnr = 0 })
    user.wait_for("a hint", function()
      return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
        return hint.inlay_hint.label == ": (b * s) × 4"
      end)
    end)
  end)

  user.step("sizes that are cancelled or wrong change nothing", function()
    assert(specialize(nil):find("b × s × 4", 1, true))
    specialize("2")
    user.wait_for_message("give 2 sizes")
    assert(user.text() == original)
  end)

  user.step("the action specializes the model, one dim after the other", function()
    specialize("2, ?")
    user.wait_for("the first dim", function()
      return user.has("%x: tensor<2x?x4xf32>")
    end)

    specialize("3")
    user.wait_for("a static model", function()
      return user.has("tensor<6x4xf32>") and not user.has("?")
    end)
    assert(user.has("// One row for each token."))
  end)
end

return M
