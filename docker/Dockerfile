# Build from the top of the repository: docker build -f docker/Dockerfile -t sitewalk .
FROM python:3.12-slim AS build
WORKDIR /source
COPY requirements requirements
RUN python -m venv /opt/sitewalk \
    && /opt/sitewalk/bin/pip install --no-cache-dir --no-deps -r requirements/run.txt
COPY pyproject.toml README.md LICENSE ./
COPY pipeline pipeline
COPY scrapy_project scrapy_project
COPY cypher cypher
RUN /opt/sitewalk/bin/pip install --no-cache-dir --constraint requirements/dev.txt ".[cluster]"

FROM python:3.12-slim
COPY --from=build /opt/sitewalk /opt/sitewalk
RUN useradd --create-home --uid 1000 sitewalk && install -d -o sitewalk -g sitewalk /data
ENV PATH=/opt/sitewalk/bin:$PATH
USER 1000
WORKDIR /data
ENTRYPOINT ["sitewalk"]
CMD ["--help"]
