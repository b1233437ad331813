FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir 'uv>=0.9'
ENV UV_PROJECT_ENVIRONMENT=/opt/corpus UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable
RUN CORPUS_MODELS_DIR=/opt/models /opt/corpus/bin/corpus fetch_models --required

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends tesseract-ocr \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 corpus \
    && install -d -o corpus -g corpus -m 700 /data
COPY --from=build /opt/corpus /opt/corpus
COPY --from=build /opt/models /opt/models
ENV CORPUS_MODELS_DIR=/opt/models
ENV PATH=/opt/corpus/bin:$PATH CORPUS_DATA_DIR=/data GUNICORN_CMD_ARGS="--bind 0.0.0.0:8000"
USER corpus
WORKDIR /home/corpus
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
# Alone, the image is the one-machine site on SQLite, and needs CORPUS_PUBLIC_URL.
# docker-compose.yml names other commands.
CMD ["corpus", "serve", "--host", "0.0.0.0"]
