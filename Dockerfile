FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir /source && useradd --create-home --uid 1000 slopelab

USER 1000
WORKDIR /home/slopelab
COPY gunicorn.conf.py .

# With PORT set, gunicorn listens on every interface.
ENV PORT=8000
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as web; web.urlopen(f'http://127.0.0.1:{os.environ[\"PORT\"]}/healthz')"]
CMD ["gunicorn", "dashboard.wsgi:server"]
