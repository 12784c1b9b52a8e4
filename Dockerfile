FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/ballpark
ENV PATH=/opt/ballpark/bin:$PATH
WORKDIR /source
# The pins come first, so that a change to the code reuses their layer.
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY bot bot
COPY grammar grammar
RUN pip install --no-cache-dir --no-deps . && pip check
# The first answer compiles the grammar, which the image's user couldn't save.
RUN ballpark ask "what is 2 to 5 * 3?"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home --home-dir /tmp ballpark && install --directory --owner ballpark --mode 700 /data
COPY --from=build /opt/ballpark /opt/ballpark
# glibc would give each thread a heap of its own, and hold what each has freed.
ENV PATH=/opt/ballpark/bin:$PATH \
    MALLOC_ARENA_MAX=1 \
    DATABASE_URL=sqlite:////data/ballpark.sqlite3
USER 10001
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["ballpark", "health"]
ENTRYPOINT ["ballpark"]
CMD ["serve"]
