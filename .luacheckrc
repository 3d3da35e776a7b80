std = "lua54"
globals = { "update", "start", "tick" }
-- The definitions have no bodies.
files["docs/scripts/scree.lua"] = { unused = false }
