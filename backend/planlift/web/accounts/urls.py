from allauth.account import views as allauth
from django.conf import settings
from django.urls import include, path
from rest_framework.routers import SimpleRouter

from planlift.web.accounts.admin_api import AccountViewSet
from planlift.web.accounts.api import SessionView
from planlift.web.accounts.first_admin import create_first_admin
from planlift.web.accounts.recovery import reset_password
from planlift.web.accounts.tokens_api import TokenViewSet

api = SimpleRouter(use_regex_path=False)
api.register("accounts", AccountViewSet, "account")
api.register("tokens", TokenViewSet, "token")

login = allauth.LoginView.as_view(extra_context={"sign_up_is_open": lambda: settings.SIGN_UP == "open"})

urlpatterns = [
    path("api/", include(api.urls)),
    path("api/session/", SessionView.as_view(), name="session"),
    # Only the parts of allauth that work with no mail server.
    path("accounts/login/", login, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/signup/", allauth.signup, name="account_signup"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/", allauth.password_change, name="account_change_password"),
    path("accounts/first/<str:secret>/", create_first_admin, name="first-admin"),
    path("accounts/reset/<str:secret>/", reset_password, name="reset-password"),
]
