"""The API and its schema."""

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "planlift.web.accounts.authentication.TokenAuthentication",
        "planlift.web.accounts.authentication.BrowserAuthentication",
    ],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "planlift.web.negotiation.AnyAccept",
    "DEFAULT_PARSER_CLASSES": [
        "planlift.web.parsing.StrictJSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "planlift.web.schema.AutoSchema",
    "EXCEPTION_HANDLER": "planlift.web.failures.explain",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "planlift",
    "VERSION": "1",
    "DESCRIPTION": "The API that the browser uses. Scripts call it with a personal token.",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/",
    "POSTPROCESSING_HOOKS": [
        "planlift.web.schema.add_refusals",
        "planlift.web.floors.operations_schema.add_edit_operations",
    ],
    # It takes most of a second to make, which no stranger should be able to ask for.
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
}
