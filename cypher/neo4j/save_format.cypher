// Record the store's format, once its schema is whole.
MERGE (:SitewalkStore {format: $format})
WITH 1 AS done
MATCH (older:SitewalkStore) WHERE older.format < $format
DELETE older
