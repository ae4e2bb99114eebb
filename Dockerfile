FROM python:3.12-slim-trixie AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/liarpoker \
    && /opt/liarpoker/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.12-slim-trixie
# A new named volume takes its owner from the folder that it is mounted on.
RUN useradd --create-home --uid 10001 liarpoker \
    && install --directory --owner liarpoker --group liarpoker --mode 700 /backups /web-key
COPY --from=build /opt/liarpoker /opt/liarpoker
USER 10001
WORKDIR /home/liarpoker
ENV PATH=/opt/liarpoker/bin:$PATH PYTHONUNBUFFERED=1
ENTRYPOINT ["liarpoker"]
