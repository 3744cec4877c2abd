std = "luajit+love"
-- The tests put their own input and output in place of LÖVE's.
files["tests/love"] = { globals = { "love", "_G" }, max_line_length = false }
