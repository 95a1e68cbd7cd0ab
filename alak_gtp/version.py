from alak_gtp.native.compilation import is_compiled

VERSION = "0.3.0"


def version_text() -> str:
    return VERSION if is_compiled() else f"{VERSION} (interpreted)"
