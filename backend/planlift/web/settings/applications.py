"""Applications, middleware, templates and the front end."""

from planlift.web.apps import apps_with
from planlift.web.settings.places import PACKAGE

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.gis",
    "django.contrib.sessions",
    "allauth",
    "allauth.account",
    "drf_spectacular",
    "procrastinate.contrib.django",
    "rest_framework",
    *apps_with("models", "urls"),
]
MIDDLEWARE = [
    "planlift.web.operations.middleware.Observed",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "planlift.web.privacy.PrivateByDefault",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "planlift.web.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PACKAGE / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    }
]
TIME_ZONE = "UTC"
USE_I18N = False

# The front end: inside the package in a wheel, beside it in a checkout.

STATIC_URL = "/static/"
STATIC_ROOT = (
    PACKAGE / "frontend" if (PACKAGE / "frontend").is_dir() else PACKAGE.parents[2] / "frontend/dist"
)
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/assets/"
WHITENOISE_MAX_AGE = 0
