# The hosted server, with its caches built in. docs/hosting.md says how to run it.
# UNTESTED: no container engine was at hand to build or run it.
FROM docker.io/library/python:3.13-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends tesseract-ocr \
       $(printf "tesseract-ocr-%s " spa fra deu ita nld swe nor dan por) \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home solver \
    && install -d -o solver /var/cache/solve-shot /var/lib/solve-shot

COPY pyproject.toml README.md LICENSE /src/
COPY solve_shot /src/solve_shot
COPY samples /src/samples
COPY server /src/server
COPY solvers /src/solvers
COPY vision /src/vision
RUN pip install --no-cache-dir --only-binary opencv-python-headless '/src[languages,meaning]'

USER solver
ENV SOLVE_SHOT_CACHE=/var/cache/solve-shot SOLVE_SHOT_TOKEN_FILE=/var/lib/solve-shot/token
RUN for lang in es fr de it nl sv no da pt; do solve-shot --setup --lang $lang || exit; done

VOLUME /var/lib/solve-shot
EXPOSE 8000
STOPSIGNAL SIGINT
ENTRYPOINT ["solve-shot-server"]
