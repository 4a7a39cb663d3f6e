"""Users, sign-in, API tokens and the admins who manage accounts."""
