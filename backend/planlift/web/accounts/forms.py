from django.contrib.auth.forms import UserCreationForm

from planlift.web.accounts.models import User


class NewAccountForm(UserCreationForm[User]):
    """Refuses a name that differs from another only in case, since signing in ignores case."""

    class Meta:
        model = User
        fields = ("username",)
