// A new index is filled in the background, and cannot be used until then.
UNWIND ['sitewalk_met_url', 'sitewalk_met_home'] AS name
CALL db.awaitIndex(name)
RETURN name
