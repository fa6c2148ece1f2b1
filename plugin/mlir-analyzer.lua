-- Plugin managers put the top of the repository on the runtime path. This loads the Neovim plugin from there.

local repository = vim.fs.dirname(vim.fs.dirname(debug.getinfo(1, "S").source:sub(2)))
local plugin = repository .. "/editors/neovim"

vim.opt.runtimepath:append(plugin)

-- Neovim has already looked for such scripts.
for _, folder in ipairs({ "ftdetect", "plugin" }) do
  for name in vim.fs.dir(plugin .. "/" .. folder) do
    dofile(("%s/%s/%s"):format(plugin, folder, name))
  end
end
