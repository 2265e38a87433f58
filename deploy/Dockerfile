# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM docker.io/library/python:3.13-slim-bookworm

COPY pyproject.toml constraints.txt README.md LICENSE /build/
COPY src /build/src
# The umask lets `nobody` read the program, even if the checkout was made for its owner alone.
RUN umask 022 \
    && chmod -R a+rX /build \
    && python3 -m venv /opt/ninety-nine \
    && /opt/ninety-nine/bin/pip install --no-cache-dir --disable-pip-version-check \
        --constraint /build/constraints.txt "/build[postgres,sign-in]" \
    && rm -r /build

COPY deploy/ninety-nine /usr/local/bin/ninety-nine
RUN chmod 755 /usr/local/bin/ninety-nine && mkdir -m 700 /data && chown nobody: /data

ENV NINETY_NINE_DATA=/data NINETY_NINE_NO_BROWSER=1 PORT=9999
EXPOSE 9999
# The first start after an upgrade migrates the data, which may take minutes.
HEALTHCHECK --interval=10s --timeout=10s --start-period=10m CMD ["ninety-nine", "healthy"]
CMD ["ninety-nine", "serve"]
