"""The application for any ASGI server, configured by `TABLELOG_*`: `hypercorn tablelog_service.asgi:app`."""

from tablelog_service import logs
from tablelog_service.api.app import create_app
from tablelog_service.registry import servable_systems
from tablelog_service.settings import SetupError, settings_from_environment

logs.capture_libraries()
try:
    systems = servable_systems()
except SetupError as error:
    raise SystemExit(f"tablelog: {error}") from None
app = create_app(settings_from_environment(), systems)
