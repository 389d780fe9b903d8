web: gunicorn dashboard.wsgi:server
