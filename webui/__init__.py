"""The Flask app: thin views, access, templates and static files."""
