"""Settings, all from the environment. docs/operators.md lists them."""

import sys

from corpus_site import environment as env

DATA_DIR = env.data_dir()
SECRET_KEY = env.secret_key(DATA_DIR)
DEBUG = env.switch("CORPUS_DEBUG")

_public = env.public_url()
# Empty means "whichever loopback address the request came to".
PUBLIC_URL = f"{_public.scheme}://{_public.netloc.lower()}" if _public.scheme else ""
_host = f"[{_public.hostname}]" if "[" in _public.netloc else _public.hostname
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [_host])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

# An https address means that a proxy in front of us ends TLS and says who called.
_https = _public.scheme == "https"
if _https and DEBUG:
    env.refuse("CORPUS_DEBUG", "shows secrets to every visitor. Unset it on a public site.")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_SSL_HOST = _public.netloc
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
SILENCED_SYSTEM_CHECKS = [
    "security.W002",  # web.policy sets X-Frame-Options, and lets the task pages be framed.
    "security.W005",  # HSTS for subdomains, and its preload list, would bind sites
    "security.W021",  # that are not ours.
]

DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.redis_url()
CACHES = {
    "default": {
        "BACKEND": "corpus_site.cache.SharedCache"
        if REDIS_URL
        else "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"MAX_ENTRIES": 50_000},  # Room for every caller's rate limits.
    }
}

# How long a job may hold rows, unless it asks for longer, before another process takes them over.
LEASE_SECONDS = env.number("CORPUS_LEASE_SECONDS", 60, least=1)
JUDGING_NICENESS = 15  # On a busy core, the meaning model gets a few percent of the time.
JOBS_APP = "corpus_site.celery.app"
CELERY_BROKER_URL = REDIS_URL
# A message only makes a task run sooner, so a request never waits long to send one.
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 1,
    "socket_timeout": 2,
    "max_retries": 0,
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_CONCURRENCY = env.number("CORPUS_WORKER_PROCESSES", 2, least=1)
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_DB_REUSE_MAX = 10_000  # Celery would otherwise connect afresh for each task.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # It keeps no file for a crash to damage.

_mail = env.mail_server()
EMAIL_HOST = _mail.get("EMAIL_HOST", "")  # Empty means that the site sends no mail.
EMAIL_PORT = _mail.get("EMAIL_PORT") or 25
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("CORPUS_EMAIL_FROM", f"corpus@{_host or 'localhost'}")

INSTALLED_APPS = [
    "corpus_site",
    "operations",
    "simplify",
    "evaluation",
    "hits",
    "releases",
    "quality",
    "documents",
    "readability",
    "accounts",
    "jobs",
    "web",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "rest_framework",
    "django_filters",
    "drf_spectacular",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corpus_site.logs.log_requests",
    "web.policy.content_security_policy",
    "django.middleware.http.ConditionalGetMiddleware",
    "web.sizes.refuse_large_bodies",
    "corpus_site.repeats.RepeatsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "corpus_site.strangers.PaceStrangers",
    "corpus_site.outages.OutageMiddleware",
]

ROOT_URLCONF = "corpus_site.urls"
WSGI_APPLICATION = "corpus_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "web.templatetags.slots",
                "web.templatetags.ui",
            ],
        },
    },
    {"BACKEND": "django.template.backends.jinja2.Jinja2", "APP_DIRS": True},
]
# What higher packages add to the pages of lower ones, at each `{% slot "name" %}`.
SLOTS = {
    "access_link": ["releases/slots/access_link.html"],
    "account_actions": ["operations/slots/own_data.html"],
    "board_foot": ["hits/slots/board_results.html"],
    "catalogue_actions": ["releases/slots/download.html"],
    "catalogue_notices": ["demo/banner.html"],
    "contribution_foot": ["operations/slots/withdraw.html"],
    "details_notices": ["releases/slots/restricting.html"],
    "document_brief": ["quality/slots/brief.html"],
    "document_actions": ["editor/slots/simplify.html"],
    "licence_link": ["releases/slots/licence_link.html"],
    "measures_link": ["measures/slots/link.html"],
    "moderation_queues": ["operations/slots/withdrawals.html"],
    "people_actions": ["operations/slots/personal_data.html"],
    "pool_crumbs": ["hits/slots/campaign_link.html"],
    "person_data": ["operations/slots/person_data.html"],
    "release_actions": ["evaluation/slots/board.html"],
    "version_results": ["hits/slots/version_results.html"],
}
FORM_RENDERER = "web.forms.Renderer"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Serves from the packages, so there is nothing to collect.
WHITENOISE_AUTOREFRESH = DEBUG
MEDIA_ROOT = DATA_DIR / "files"
STORAGES = {
    "default": env.storage("", None),
    "removals": env.storage("removals", DATA_DIR / "removals"),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "web.uploads.NamelessFileUploadHandler",
]

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "/"

USE_I18N = False
TIME_ZONE = "UTC"
FORMAT_MODULE_PATH = "corpus_site.formats"  # Django's own would override a DATE_FORMAT here.

# (uses, seconds) for each account, or for each address where nobody is signed in.
RATE_LIMITS = {
    "api": (6000, 60),
    "sign_in": (10, 300),  # Failures at one account, from one address or known browser.
    "sign_in_account": (100, 300),  # From all unknown browsers.
    "sign_in_address": (300, 300),
    "reset": (100, 3600),
    "reset_account": (5, 3600),
    "sign_up": (200, 3600),
    "upload": (300, 3600),
    "entry": (5, 86400),  # On leaderboards with held-back references, by one account.
    "entry_address": (20, 86400),  # Accounts are free, so an address is counted too.
    "download": (120, 60),
    "score": (300, 60),
    "suggest": (1200, 60),
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "web.paging.CursorPages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["web.rates.Throttle"],
    "NUM_PROXIES": env.number("CORPUS_PROXIES", int(_https), least=0),
    "EXCEPTION_HANDLER": "web.errors.api_error",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Everyday Corpus API",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    # The default hook, which names enums, is left out: many tables have a `state` of their own.
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
        "web.schema.add_shared_responses",
    ],
}

_log_level = env.choice("CORPUS_LOG_LEVEL", "warning", ["info", "warning", "error"]).upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "corpus_site.logs.TextFormatter"},
        "json": {"()": "corpus_site.logs.JsonFormatter"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "text" if sys.stderr.isatty() else "json",
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "corpus": {"level": _log_level},
        "jobs": {"level": _log_level},
        "django": {"handlers": [], "level": "ERROR"},
        "gunicorn.error": {"handlers": [], "propagate": True},
    },
}
