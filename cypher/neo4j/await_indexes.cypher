// A new index is filled in the background, and cannot be used until then.
UNWIND $names AS name
CALL db.awaitIndex(name)
RETURN name
