"""What Mapstage raises."""


class Error(Exception):
    """The base of the others."""


class ConfigError(Error):
    """A config, a declaration or a file is wrong, whatever the seed."""


class GenerationError(Error):
    """A stage could not do its work with this seed. A stage of yours raises it to give up."""


class OutputError(Error):
    """A map could not be written."""
