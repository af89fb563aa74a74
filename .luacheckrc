std = "max"
max_line_length = 100
-- A game may forbid reading a global that is not set, so the module reads only those of every Lua.
files["src"] = { std = "min" }
files["src/dropin"] = { read_globals = { package = { fields = { "loadlib" } } } }
files["bench"] = { globals = { "love" } }
files["examples"] = { globals = { "love" } }
files["spec"] = { std = "max+busted", globals = { "love" } }
files["spec/cases"] = { max_line_length = false }
files["src/types"] = { max_line_length = false, ignore = { "21", "22", "23", "24" } }
files["spec/saved"] = { max_line_length = false }
-- As Tiled exports them.
files["spec/tiled"] = { max_line_length = false }
files["examples/playground/maps"] = { max_line_length = false }
