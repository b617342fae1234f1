"""The `quatro` command. It only plugs the other packages together."""


def release() -> str:
    from importlib import metadata

    return metadata.version("quatro")
