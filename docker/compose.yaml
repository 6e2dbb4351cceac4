# Neo4j, a queue and workers. docs/neo4j.md shows how to use it.
name: sitewalk

x-sitewalk: &sitewalk
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  environment:
    SITEWALK_DB: neo4j://neo4j:7687
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 characters or more, with no slash}
  depends_on:
    neo4j:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    stop_grace_period: 2m
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 characters or more, with no slash}
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j:/data
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474/"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 5m

  # It has no password, so it publishes no port: only these services reach it.
  redis:
    image: redis:7.2-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes"]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      timeout: 5s
      retries: 12

  # docker compose up --detach --scale worker=4
  worker:
    <<: *sitewalk
    restart: unless-stopped
    command: [worker, --queue, "redis://redis:6379", --db, "neo4j://neo4j:7687"]

  # docker compose run --rm sitewalk crawl https://example.org/
  sitewalk:
    <<: *sitewalk
    profiles: [command]
    volumes:
      - files:/data

volumes:
  files:
  neo4j:
  redis:
