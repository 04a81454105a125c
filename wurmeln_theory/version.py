__version__ = "1.0.0"
"""The release of this package.

Examples
--------
>>> major, minor, patch = wt.__version__.split(".")
>>> int(major) >= 1
True
"""
