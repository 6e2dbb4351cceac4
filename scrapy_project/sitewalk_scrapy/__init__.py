"""The Scrapy project: it fetches from the live web what the walks ask for."""
