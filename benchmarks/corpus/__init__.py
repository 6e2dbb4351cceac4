"""Sites that real applications and generators build from the registries, with their true pages."""
