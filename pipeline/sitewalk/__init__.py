"""Given a URL, find which pages make up that website, which matter, and what it is about.

The names in `__all__`, `sitewalk.demo` and `sitewalk.ogm` are the public interface. Every other
submodule is internal.
"""

import lazy_loader

__version__ = "0.3.0"

# Imported on first use, so that `import sitewalk` and `sitewalk --help` stay quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
