// Is this URL in the graph?
RETURN EXISTS { (:Sitewalk {url: $url}) } AS is_known
