FROM python:3.12-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/liarpoker \
    && /opt/liarpoker/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.12-slim
COPY --from=build /opt/liarpoker /opt/liarpoker
RUN useradd --create-home liarpoker
USER liarpoker
WORKDIR /home/liarpoker
ENV PATH=/opt/liarpoker/bin:$PATH
ENTRYPOINT ["liarpoker"]
