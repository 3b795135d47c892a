import gc
from pathlib import Path
from urllib.parse import urlsplit

from annotator import environment

# Jobs make rows by the million. At the default of 700, much of their time goes on seeking cycles.
gc.set_threshold(50_000)

HOME = environment.home()
PUBLIC_URL = environment.public_url()
REDIS_URL = environment.redis_url()
ENCODERS = environment.encoders()
SILENCE_SECONDS = environment.silence_seconds()

# A wheel holds templates/, static/ and fixtures/ inside the package; a clone, beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

INSTALLED_APPS = [
    "annotator",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "annotator.activity",
    "annotator.accounts",
    "annotator.studies",
    "annotator.jobs",
    "annotator.corpus",
    "annotator.labeling",
    "annotator.screening",
    "annotator.lexicons",
    "annotator.learning",
    "annotator.exports",
    "annotator.experiments",
    "annotator.detection",
    "annotator.removal",
]
MIDDLEWARE = [
    "annotator.pages.middleware.HealthProbe",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "annotator.pages.middleware.ProtectiveHeaders",
    "annotator.pages.idempotency.IdempotentForms",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "annotator.pages.middleware.ClosingSlash",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "annotator.pages.resubmission.SignInRequired",
    "annotator.activity.actors.middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "annotator.pages.middleware.RefusalPages",
]
ROOT_URLCONF = "annotator.urls"
USE_I18N = False
TIME_ZONE = "UTC"

DATABASES = {"default": environment.database(HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MEDIA_ROOT = environment.storage(HOME)
FILE_UPLOAD_HANDLERS = ["annotator.core.uploading.NamelessFileHandler"]
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700

DEBUG = False
SECRET_KEY = environment.secret_key(HOME)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _host := urlsplit(PUBLIC_URL).hostname:
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")  # For servers other than `start`.
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SECURE_REFERRER_POLICY = "strict-origin"  # A path may hold a link's secret, or words of a tweet.
SESSION_COOKIE_NAME = "secondround_session"
CSRF_FAILURE_VIEW = "annotator.pages.resubmission.handle_csrf_failure"

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["annotator.accounts.sessions.Backend"]
SESSION_ENGINE = "annotator.accounts.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["annotator.pages.tags", "django.contrib.humanize.templatetags.humanize"],
        },
    }
]
FORM_RENDERER = "annotator.pages.tags.FormRenderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotator.api.authentication.HashedTokenAuthentication",
        "annotator.api.authentication.PageAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "URL_FORMAT_OVERRIDE": None,  # An export has a `format` of its own.
    "EXCEPTION_HANDLER": "annotator.api.errors.handle",
    "DEFAULT_SCHEMA_CLASS": "annotator.api.schema.EndpointSchema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Second Round",
    "VERSION": "1",
    "DESCRIPTION": "Send `Authorization: Token KEY`, with a token from [your account](/account/). "
    "In a browser that is signed in, “Try it out” acts as you, on real data.",
    "COMPONENT_SPLIT_REQUEST": True,  # Or an upload would be described as a URL.
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    # Enums stay in place, since many fields share a name such as `label` but not its values.
    "POSTPROCESSING_HOOKS": ["drf_spectacular.hooks.postprocess_schema_enum_id_removal"],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {
    # Installations that share a Redis must not take each other's messages.
    "global_keyprefix": f"secondround:{DATABASES['default']['NAME']}:",
    "socket_connect_timeout": 1,
    "socket_keepalive": True,
    # Redis keeps no copy of a message that was taken: the Job table does that. Otherwise a
    # worker crashes as it acknowledges one from a connection that it has since lost.
    "ack_emulation": False,
}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
# One process for each lane, neither of which holds a message that it cannot start.
CELERY_WORKER_CONCURRENCY = 2
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_TASK_ACKS_LATE = True
# A job needs no Redis once it has started.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
# At a low priority, a child can take longer to start than the 4 seconds that Celery allows.
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 60

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "annotator.core.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "filters": {"outages": {"()": "annotator.core.outages.WithoutOutages"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # A refused request is the caller's news, and its path may hold a link's secret.
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["outages"]},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "waitress.queue": {"level": "ERROR"},
    },
}
CELERY_WORKER_HIJACK_ROOT_LOGGER = False  # Or Celery's own formatter would replace ours.
