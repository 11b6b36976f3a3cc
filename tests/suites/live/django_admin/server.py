"""Serves Django's admin on a free loopback port, from whichever copy of Django is first on the path.

Arguments: a folder for the database and the request log, then the contrib apps to install besides auth.
"""

import os
import sys
from pathlib import Path

import django
from django.conf import settings

folder, apps = Path(sys.argv[1]), sys.argv[2:]
contrib = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles", "sites", *apps]
settings.configure(
    SECRET_KEY="only-for-tests",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    SITE_ID=1,
    STATIC_URL="/static/",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db.sqlite3"}},
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    INSTALLED_APPS=[f"django.contrib.{name}" for name in contrib],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
)
django.setup()
urlpatterns = []


def serve():
    from django.contrib import admin
    from django.contrib.auth.models import Group, Permission, User
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.core.management import call_command
    from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
    from django.core.wsgi import get_wsgi_application
    from django.urls import path

    class Handler(WSGIRequestHandler):
        disable_nagle_algorithm = True

        def log_message(self, *_):
            with (folder / "requests.log").open("a") as log:
                print(self.command, self.path, file=log)

    urlpatterns.append(path("admin/", admin.site.urls))
    call_command("migrate", verbosity=0)
    User.objects.create_superuser("root", "root@example.test", os.environ["ADMIN_PASSWORD"])
    viewer = User.objects.create_user("viewer", "viewer@example.test", os.environ["VIEWER_PASSWORD"], is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_group"))
    Group.objects.create(name="Editors")
    server = ThreadedWSGIServer(("127.0.0.1", 0), Handler)
    server.set_app(StaticFilesHandler(get_wsgi_application()))
    print(server.server_port, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    serve()
