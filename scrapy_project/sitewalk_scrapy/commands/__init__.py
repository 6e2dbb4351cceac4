"""`scrapy crawl`, with the exit statuses of `sitewalk crawl`."""
