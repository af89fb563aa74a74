std = "max"
max_line_length = 100
globals = { "love" }
files["spec"] = { std = "max+busted" }
files["spec/cases"] = { max_line_length = false }
files["src/types"] = { max_line_length = false, ignore = { "21", "22", "23", "24" } }
files["spec/saved"] = { max_line_length = false }
