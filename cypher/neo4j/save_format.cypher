// Record the store's format, once its schema is whole.
MERGE (:SitewalkStore {format: $format})
