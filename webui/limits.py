"""What one request may ask of the server, and how its threads are shared out."""

from vision.decode import MAX_FILE_BYTES

MAX_UPLOAD_BYTES = MAX_FILE_BYTES
MAX_JSON_BYTES = 16 * 2**10
MAX_TEXT_CHARACTERS = 4000
MAX_SEARCH_SECONDS = 30.0

PHOTO_READERS = 2
PHOTO_PLACES = 8  # being read, or waiting for a reader
SEARCH_PLACES = 4  # requests that wait for a search to end
_ALWAYS_FREE = 8  # for /healthz, pages, previews, moves and simple hints

THREADS = PHOTO_PLACES + SEARCH_PLACES + _ALWAYS_FREE
