# Build from the top of the repository: docker build -f deploy/Dockerfile -t dropleaf .

FROM python:3.11-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends nodejs npm
COPY . /source
RUN python -m venv /opt/dropleaf \
 && /opt/dropleaf/bin/pip install --no-cache-dir -r /source/requirements/run.txt \
 && /opt/dropleaf/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home dropleaf && install -d -o dropleaf /data
COPY --from=build /opt/dropleaf /opt/dropleaf
ENV PATH=/opt/dropleaf/bin:$PATH DROPLEAF_HOST=0.0.0.0 DROPLEAF_DATA_DIR=/data DROPLEAF_NO_BROWSER=1
USER 10001
VOLUME /data
EXPOSE 8765
HEALTHCHECK CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8765/healthz', timeout=5)"]
ENTRYPOINT ["dropleaf"]
CMD ["serve"]
