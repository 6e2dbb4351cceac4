// Which format does the store have? Null if there is none yet.
MATCH (store:SitewalkStore)
RETURN max(store.format) AS format
